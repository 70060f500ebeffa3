// What the readers refuse, each far above real use. docs/formats.md states them for users.
#pragma once

#include <cstddef>

namespace xieta {

inline constexpr std::size_t max_line_bytes = 1 << 20;
inline constexpr std::size_t max_name_bytes = 1'000;
inline constexpr std::size_t max_columns = 4'096;
inline constexpr std::size_t max_banner_lines = 1'000;

inline constexpr std::size_t max_symbols = 4'096;
/// A column of more names than this, none of which comes twice, is a time or a counter.
inline constexpr std::size_t max_unrepeated_symbols = 500;
inline constexpr std::size_t max_devices = 1'000'000;
inline constexpr std::size_t max_states = 10'000'000;
/// States × inputs of a model, or states × outputs of a controller. Each takes memory, even where
/// the file says nothing of it.
inline constexpr std::size_t max_state_symbols = 100'000'000;

inline constexpr std::size_t max_spec_bytes = 1 << 20;
/// Of a saved model.
inline constexpr std::size_t max_components = 64;
/// Of a saved model, beside its states and its start.
inline constexpr std::size_t max_json_values = 100'000;
/// Also the limit that toml++ sets on brackets.
inline constexpr std::size_t max_nesting = 256;

}  // namespace xieta
