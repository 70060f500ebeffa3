#include <fmt/format.h>

#include "emit/header_contents.hpp"

namespace xieta {
namespace {

std::string table(const HeaderContents& contents) {
  Holder holder("Table",
                fmt::format(R"(  using Input = ::{0}::Input;
  using Output = ::{0}::Output;
  using Code = {1};
  static constexpr Code start = {2};
  static constexpr size_t output_count = {3};
  static constexpr size_t row_length = {4};
  static constexpr size_t detour_count = {6};
  static constexpr size_t input_count = {7};
  static constexpr bool has_prohibitions = {8};
  static constexpr bool is_unrepeatable(size_t{5}; }}
)",
                            contents.name, contents.code_type(), contents.table.start,
                            contents.symbols.outputs.size(), contents.table.layout.row_length,
                            contents.unrepeatable.empty()
                                ? ") { return false"
                                : " input) { return " + contents.unrepeatable_test(),
                            contents.table.detour_count, contents.symbols.inputs.size(),
                            contents.has_prohibitions));
  holder.add(contents.table_arrays());
  holder.add("input_names", contents.symbols.inputs.names());
  holder.add("output_names", contents.symbols.outputs.names());
  return holder.text();
}

std::string self_test(const HeaderContents& contents) {
  Holder holder("Vectors",
                fmt::format("  static constexpr size_t vector_count = {};\n"
                            "  static constexpr size_t reset_event = {};\n",
                            contents.vectors->events.size(), contents.vectors->reset_event));
  holder.add(contents.vector_arrays());
  return fmt::format(R"(
namespace detail {{
{}}}  // namespace detail

/// Takes every transition on a controller of its own. True if all are as generated.
inline bool self_test() {{ return ::xieta::runtime::replay<Controller, detail::Vectors<>>(); }}
)",
                     holder.text());
}

/// The runtime's class template for this table, and the file that has it.
std::pair<std::string_view, std::string_view> controller_class(const PackedTable& table) {
  if (table.detour_count > 0) return {"RandomisedController", "xieta/randomised.hpp"};
  if (!table.overrides.empty()) return {"OverridableController", "xieta/overridable.hpp"};
  return {"Controller", "xieta/controller.hpp"};
}

}  // namespace

std::string cpp_header(const HeaderContents& contents, bool standalone) {
  const auto [kind, file] = controller_class(contents.table);
  const std::string body = fmt::format(
      R"({symbols}constexpr size_t state_count = {states};

namespace detail {{
{table}}}  // namespace detail

/// Send `input()`, and give the plant's answer to `step()`.
using Controller =
    ::xieta::runtime::{kind}<::xieta::runtime::{layout}Layout<detail::Table<>>>;

/// The symbols as the log spells them. They are linked only if used.
static constexpr auto& input_names = detail::Table<>::input_names;
static constexpr auto& output_names = detail::Table<>::output_names;
{monitor}{self_test})",
      fmt::arg("symbols", symbol_declarations(contents)),
      fmt::arg("monitor", monitor_text(contents)), fmt::arg("kind", kind),
      fmt::arg("states", contents.states), fmt::arg("table", table(contents)),
      fmt::arg("layout", contents.table.layout.kind == TableLayout::fused ? "Fused" : "Split"),
      fmt::arg("self_test", contents.vectors ? self_test(contents) : ""));

  std::vector<std::string_view> runtime{file};
  if (contents.monitor) runtime.emplace_back("xieta/monitor.h");
  if (contents.vectors) runtime.emplace_back("xieta/self_test.hpp");
  return frame_header(contents.name, contents.description(), runtime, standalone,
                      scoped(contents, body));
}

}  // namespace xieta
