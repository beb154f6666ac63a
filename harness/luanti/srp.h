#pragma once

#include <string>
#include <string_view>

// SRP-6a as Luanti uses it: SHA-256 and the 2048-bit group of RFC 5054. Numbers are big-endian bytes.
namespace squall::luanti {

struct Account {
    std::string name;
    std::string password;
};

/// From the system's secure generator.
std::string random_bytes(size_t count);

/// What a server keeps in place of the password.
std::string srp_verifier(const Account& account, std::string_view salt);

/// A, for the random number `secret`.
std::string srp_public_key(std::string_view secret);

/// M, which shows that we know the password. Throws InputError for a `server_key` that would give the password away.
std::string srp_proof(const Account& account, std::string_view secret, std::string_view salt,
                      std::string_view server_key);

}  // namespace squall::luanti
