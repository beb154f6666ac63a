// A libFuzzer target: whatever a server sends, the client survives, and what it would write can be read back.
// The input is a protocol number and then pieces, each a kind, a 16-bit length and that many bytes.
#include <zstd.h>

#include "luanti/client.h"
#include "world/compression.h"
#include "world/snapshot.h"

namespace squall::luanti {
namespace {

std::string pack_zstd(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), -5));
    return packed;
}

/// Packed messages get their wrapping here, or hardly any mutation would reach the decoder inside.
void feed(Client& client, int kind, std::string_view bytes, double now) {
    constexpr size_t kBlockBytes = 16384;
    const auto pack = client.login.protocol() >= kFirstZstdProtocol ? pack_zstd : pack_zlib;
    const std::string block = ByteWriter().u8(0).u32(0x0202).raw(bytes).raw(std::string(kBlockBytes, '\0')).bytes;
    const std::string types = ByteWriter().u8(1).u16(1).text32(ByteWriter().u16(0).text16(bytes).bytes).bytes;
    switch (kind % 8) {
        case 0: client.receive(ByteWriter().u32(kProtocolId).u16(1).raw(bytes).bytes, now); break;
        case 1: client.handle(message(ToClient::kNodeDefinitions).text32(pack(types)).bytes); break;
        case 2: client.handle(message(ToClient::kMediaList).text32(pack_zstd(bytes)).bytes); break;
        case 3: client.handle(message(ToClient::kParticleBatch).text32(pack_zstd(bytes)).bytes); break;
        case 4: client.handle(message(ToClient::kBlock).u16(0).u32(0).raw(pack_zstd(block)).bytes); break;
        case 5:
            if (!client.journal.started()) client.journal.start();
            client.map.freeze();
            break;
        default: client.handle(bytes);
    }
}

void try_visit(ByteReader in) {
    Client client({"squall", ""});
    client.map.set_region({Int3(0), Int3(4, 2, 2)});
    try {
        // Registering costs a modular power and reads nothing, so the login that awaits a challenge is the one tried.
        const int protocol = kOldestProtocol + in.u8() % (kNewestProtocol - kOldestProtocol + 1);
        client.handle(message(ToClient::kHello).u8(kBlockFormat).u16(0).u16(protocol).u32(2).bytes);
        client.handle(message(ToClient::kAuthAccept).bytes);
    } catch (const InputError&) {
        return;
    }
    for (int step = 0; in.rest().size() >= 3; ++step) {
        const int kind = in.u8();
        const size_t size = in.u16();
        feed(client, kind, in.take(std::min(size, in.rest().size())), step);
        client.take_datagrams(step);
    }
    if (!client.journal.started()) client.journal.start();
    parse_stream(client.journal.stream().text(""), "stream.jsonl");
    std::set<uint16_t> ids{0};
    const std::string schematic = encode_schematic(client.map.schematic(client.node_types, ids));
    const Snapshot snapshot(decode_schematic(schematic, "world.mts"),
                            parse_node_file(client.node_types.node_file(Int3(0), ids), "nodes.json"), "nodes.json");
    (void)snapshot.shelter_height(Int3(0));
}

}  // namespace
}  // namespace squall::luanti

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    squall::luanti::try_visit(squall::ByteReader({reinterpret_cast<const char*>(data), size}));
    return 0;
}
