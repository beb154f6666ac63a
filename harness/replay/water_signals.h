#pragma once

#include "replay/frame_state.h"
#include "water/water.h"
#include "world/snapshot.h"

// Publishes the water's state as the values that shaders read. docs/water.md lists them.
namespace squall {

/// Finds whether the frame's eye is under water, and keeps it and the near plane clear of the surface. `snapshot` may
/// be null.
void place_eye(const Snapshot* snapshot, FrameState& frame);

/// The frame must have its environment. With no world, impacts are in Godot's axes already.
void publish_water(const WaterSystem& water, double seconds, bool has_world, FrameState& frame);

}  // namespace squall
