#include "luanti/socket.h"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace squall::luanti {
namespace {

[[noreturn]] void fail_closing(int descriptor, const std::string& what) {
    const std::string cause = std::strerror(errno);
    close(descriptor);
    throw MachineError(fmt::format("cannot {}: {}", what, cause));
}

}  // namespace

std::string Address::text() const {
    return contains(host, ":") ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

Address parse_address(const std::string& text) {
    const bool bracketed = text.starts_with('[') && contains(text, "]");
    const size_t end = bracketed ? text.find(']') + 1 : std::min(text.find(':'), text.size());
    Address address{bracketed ? text.substr(1, end - 2) : text.substr(0, end)};
    bool valid = !address.host.empty();
    if (end < text.size()) {
        const auto [stop, error] = std::from_chars(&text[end + 1], text.data() + text.size(), address.port);
        valid = valid && text[end] == ':' && error == std::errc() && stop == text.data() + text.size();
    }
    if (!valid || address.port < 1 || address.port > 65535) {
        throw InputError(
            fmt::format("a server is HOST, HOST:PORT or [IPV6]:PORT, with a port from 1 to 65535, not \"{}\"", text));
    }
    return address;
}

int free_loopback_port() {
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(descriptor, generic, size) != 0 || getsockname(descriptor, generic, &size) != 0)
        fail_closing(descriptor, "find a free port on 127.0.0.1");
    close(descriptor);
    return ntohs(address.sin_port);
}

Socket::Socket(const Address& address) {
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &found);
        error != 0) {
        throw InputError(fmt::format("cannot find the host \"{}\": {}", address.host, gai_strerror(error)));
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
    const addrinfo* chosen = found;
    while (chosen != nullptr && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
    if (chosen == nullptr) chosen = found;
    descriptor_ = socket(chosen->ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (descriptor_ < 0 || connect(descriptor_, chosen->ai_addr, chosen->ai_addrlen) != 0)
        fail_closing(descriptor_, "reach " + address.text());
    // Definitions and map blocks come in bursts. A smaller buffer than this only costs resends.
    constexpr int kBufferBytes = 1 << 22;
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &kBufferBytes, sizeof kBufferBytes);
}

Socket::~Socket() {
    close(descriptor_);
}

void Socket::send(std::string_view datagram) {
    // Any other failure is a lost datagram, which the protocol mends.
    if (::send(descriptor_, datagram.data(), datagram.size(), MSG_DONTWAIT) < 0 && errno == ECONNREFUSED)
        refused_ = true;
}

std::optional<std::string> Socket::receive(double timeout_seconds) {
    pollfd wanted{descriptor_, POLLIN, 0};
    if (poll(&wanted, 1, static_cast<int>(timeout_seconds * 1000)) <= 0) return std::nullopt;
    std::array<char, 2048> buffer{};  // Luanti's datagrams hold at most 512 bytes.
    const ssize_t count = recv(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count < 0) {
        if (errno == ECONNREFUSED) refused_ = true;
        return std::nullopt;
    }
    refused_ = false;
    return std::string(buffer.data(), count);
}

}  // namespace squall::luanti
