#include "scene/tolerance.h"

#include "base/document.h"

namespace squall {

void read_tolerance(const Item& table, ToleranceChanges& changes) {
    Fields fields(table);
    for (const ToleranceKey& key : kToleranceKeys) {
        if (const Item* item = fields.find(key.name))
            changes.emplace_back(key.limit, item->as_number({0, key.greatest}));
    }
    fields.finish();
}

Tolerance changed(Tolerance tolerance, const ToleranceChanges& changes) {
    for (const auto& [limit, value] : changes) tolerance.*limit = value;
    return tolerance;
}

}  // namespace squall
