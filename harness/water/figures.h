#pragma once

#include "water/body.h"
#include "water/ripple_field.h"

// Figures of the ripple patch. Each is empty when there are no waves to take it from.
namespace squall {

/// The wake three nodes behind a moving body.
struct WakeShape {
    double half_angle_degrees = 0;  ///< From the body's path to the highest crest, as the mean of the two sides.
    double asymmetry = 0;           ///< The greatest difference between the sides, over the greatest height.
};

std::optional<WakeShape> wake_shape(const RippleField& field, const Body& body);

/// How long the waves would take to halve in height if they were now left alone, from the energy that they lose.
std::optional<double> half_life_seconds(RippleField field);

}  // namespace squall
