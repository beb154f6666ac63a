#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace squall::luanti {

struct Address {
    std::string host;
    int port = 30000;

    [[nodiscard]] std::string text() const;
};

/// "host", "host:port" or "[IPv6]:port". Throws InputError.
Address parse_address(const std::string& text);

/// A UDP port on 127.0.0.1 that nothing holds just now.
int free_loopback_port();

/// A UDP socket that talks to one address and hears no other.
class Socket {
public:
    /// Of a name's addresses it takes IPv4 first, as servers listen there by default.
    /// Throws InputError for a name that does not resolve.
    explicit Socket(const Address& address);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    void send(std::string_view datagram);
    /// Empty when the time ran out or a signal came.
    std::optional<std::string> receive(double timeout_seconds);
    /// Whether the other machine has said, since the last datagram from it, that nothing listens on the port.
    [[nodiscard]] bool refused() const { return refused_; }

private:
    int descriptor_ = -1;
    bool refused_ = false;
};

}  // namespace squall::luanti
