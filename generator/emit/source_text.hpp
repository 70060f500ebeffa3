#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Pieces of source code that are the same in C and C++.
namespace xieta {

/// Any bytes as a literal of printable ASCII. It is also safe at the end of a `//` comment.
std::string string_literal(std::string_view text);

/// The CRC-32 of a text that comes in pieces, given that of those before.
std::uint32_t crc(std::string_view piece, std::uint32_t before = 0);
/// The same of a whole text, as eight hexadecimal digits.
std::string checksum(std::string_view text);

/// "uint8_t" for 1, and so on.
std::string unsigned_type(std::size_t bytes);
/// The narrowest of those that holds 0 .. count - 1.
std::string index_type(std::size_t count);

/// A braced list, with its items on lines of their own and its closing brace after `indent`.
std::string initializer(const std::vector<std::uint32_t>& values, std::string_view indent);
std::string initializer(const std::vector<std::string>& names, std::string_view indent);

}  // namespace xieta
