#include "luanti/srp.h"

// OpenSSL 3 deprecates its SRP, which is tied to SHA-1. We take only the group from it.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/bn.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <openssl/srp.h>

#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace squall::luanti {
namespace {

constexpr int kGroupBytes = 256;

using Number = std::unique_ptr<BIGNUM, decltype(&BN_clear_free)>;

void check(bool succeeded) {
    if (!succeeded) throw MachineError("OpenSSL failed during the login");
}

const SRP_gN& group() {
    return *SRP_get_default_gN("2048");
}

Number number_of(std::string_view bytes) {
    Number number(BN_bin2bn(reinterpret_cast<const uint8_t*>(bytes.data()), static_cast<int>(bytes.size()), nullptr),
                  BN_clear_free);
    check(number != nullptr);
    return number;
}

/// With no leading zeros, unless `size` asks for them.
std::string bytes_of(const BIGNUM* number, int size = 0) {
    std::string bytes(std::max(size, BN_num_bytes(number)), '\0');
    check(BN_bn2binpad(number, reinterpret_cast<uint8_t*>(bytes.data()), static_cast<int>(bytes.size())) >= 0);
    return bytes;
}

std::string hash(const std::string& bytes) {
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    SHA256(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), reinterpret_cast<uint8_t*>(digest.data()));
    return digest;
}

Number hash_of_pair(const BIGNUM* first, const BIGNUM* second) {
    return number_of(hash(bytes_of(first, kGroupBytes) + bytes_of(second, kGroupBytes)));
}

/// One of OpenSSL's operations modulo the group's prime.
template <typename Operation>
Number modulo(Operation operation, const BIGNUM* first, const BIGNUM* second) {
    const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
    Number result = number_of("");
    check(context && operation(result.get(), first, second, group().N, context.get()) == 1);
    return result;
}

Number power(const BIGNUM* base, const Number& secret_exponent) {
    BN_set_flags(secret_exponent.get(), BN_FLG_CONSTTIME);
    return modulo(BN_mod_exp, base, secret_exponent.get());
}

Number private_key(const Account& account, std::string_view salt) {
    return number_of(hash(std::string(salt) + hash(lower_case(account.name) + ":" + account.password)));
}

}  // namespace

std::string random_bytes(size_t count) {
    std::string bytes(count, '\0');
    check(RAND_bytes(reinterpret_cast<uint8_t*>(bytes.data()), static_cast<int>(count)) == 1);
    return bytes;
}

std::string srp_verifier(const Account& account, std::string_view salt) {
    return bytes_of(power(group().g, private_key(account, salt)).get());
}

std::string srp_public_key(std::string_view secret) {
    return bytes_of(power(group().g, number_of(secret)).get());
}

std::string srp_proof(const Account& account, std::string_view secret, std::string_view salt,
                      std::string_view server_key) {
    const Number theirs = number_of(server_key);
    if (BN_is_zero(theirs.get()) == 1 || BN_cmp(theirs.get(), group().N) >= 0)
        throw InputError("the server's login key is out of range");
    const std::string ours = srp_public_key(secret);
    const Number x = private_key(account, salt);
    const Number u = hash_of_pair(number_of(ours).get(), theirs.get());
    const Number k = hash_of_pair(group().N, group().g);

    // S = (B - k g^x) ^ (a + u x). The exponent has at most 513 bits, so the modulus leaves it alone.
    const Number base = modulo(BN_mod_sub, theirs.get(), modulo(BN_mod_mul, k.get(), power(group().g, x).get()).get());
    const Number exponent = modulo(BN_mod_add, number_of(secret).get(), modulo(BN_mod_mul, u.get(), x.get()).get());
    const std::string session_key = hash(bytes_of(power(base.get(), exponent).get()));

    std::string mixed = hash(bytes_of(group().N));
    const std::string generator = hash(bytes_of(group().g));
    for (size_t i = 0; i < mixed.size(); ++i) mixed[i] = static_cast<char>(mixed[i] ^ generator[i]);
    return hash(mixed + hash(account.name) + std::string(salt) + ours + bytes_of(theirs.get()) + session_key);
}

}  // namespace squall::luanti
