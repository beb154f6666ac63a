// A libFuzzer target: any bytes are either refused, or a schematic that survives being written and read again.
#include <cstdlib>

#include "world/bytes.h"
#include "world/compression.h"
#include "world/light.h"

namespace squall {
namespace {

void try_schematic(std::string_view bytes) {
    constexpr size_t kQuickVolume = 4096;
    Schematic schematic;
    try {
        schematic = decode_schematic(bytes, "fuzz.mts");
    } catch (const InputError&) {
        return;
    }
    if (schematic.grid.volume() > kQuickVolume) return;
    const Schematic again = decode_schematic(encode_schematic(schematic), "again.mts");
    if (again.content != schematic.content || again.param2 != schematic.param2 || again.names != schematic.names)
        std::abort();
    const Snapshot snapshot(schematic, guess_node_file(schematic.names), "fuzz.mts");
    compute_light(snapshot);
    for_each_cell(Int3(0), snapshot.grid().size, [&](const Int3& cell) { (void)snapshot.shelter_height(cell); });
}

}  // namespace
}  // namespace squall

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    squall::try_schematic(bytes);
    // A mutation rarely gets past zlib's checksum, so the input is also tried with its last bytes packed here.
    if (size > 0 && data[size - 1] < size) {
        const size_t head = size - 1 - data[size - 1];
        squall::try_schematic(std::string(bytes.substr(0, head)) +
                              squall::pack_zlib(bytes.substr(head, data[size - 1])));
    }
    return 0;
}
