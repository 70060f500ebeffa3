#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "emit/header_contents.hpp"
#include "emit/source_text.hpp"

namespace xieta {
namespace {

/// Calls of the macros in runtime/include/xieta/step.h, which has the logic of a step.
struct Lookups {
  std::string state;
  std::string input;
  std::string next;
};

Lookups lookups(const HeaderContents& contents) {
  const std::string& name = contents.name;
  const std::size_t row_length = contents.table.layout.row_length;
  if (contents.table.layout.kind == TableLayout::fused) {
    return {fmt::format("XIETA_FUSED_STATE({}u, self->code)", row_length),
            fmt::format("XIETA_FUSED_INPUT({}u, {}u, self->code)", row_length,
                        contents.table.input_offset),
            fmt::format("XIETA_FUSED_NEXT({}_table_next, (size_t)now.code, answer)", name)};
  }
  return {"self->code", fmt::format("XIETA_SPLIT_INPUT({}_table_inputs, self->code)", name),
          fmt::format("XIETA_SPLIT_NEXT({}_table_next, {}u, (size_t)now.code, answer)", name,
                      row_length)};
}

std::string answer(const HeaderContents& contents) {
  if (contents.unrepeatable.empty()) return "const size_t answer = (size_t)output;";
  return fmt::format(R"(const size_t input = (size_t){}_input(self);
  const size_t answer = XIETA_ANSWER((size_t)output, {}u, {});)",
                     contents.name, contents.symbols.outputs.size(), contents.unrepeatable_test());
}

std::string dice_functions(const HeaderContents& contents) {
  return fmt::format(R"(
/// Sets the dice, and leaves the state as it is. Any value will do. Follow it with {0}_reset().
static inline void {0}_seed({0}_Controller* self, uint32_t value) {{ self->dice = value; }}

/// Part of step and reset: draws once, and may take a detour.
static inline void {0}_draw({0}_Controller* self) {{
  const size_t entry = xieta_detour(&self->dice, {0}_table_chances, {0}_state(self), {1}u);
  if (entry != XIETA_NO_ENTRY) self->code = ({2})XIETA_READ({0}_table_detours[entry]);
}}
)",
                     contents.name, contents.table.detour_count, contents.code_type());
}

std::string functions(const HeaderContents& contents) {
  const Lookups lookup = lookups(contents);
  const bool draws = contents.table.detour_count > 0;
  const std::string draw = draws ? fmt::format(" {}_draw(self);", contents.name) : "";
  return fmt::format(
      R"(/// What to send now.
static inline {name}_Input {name}_input(const {name}_Controller* self) {{
  const size_t input = {input};
  return ({name}_Input)input;
}}

/// The state's number, counted from 0.
static inline {code} {name}_state(const {name}_Controller* self) {{
  return ({code})({state});
}}
{dice}
/// Takes the plant's answer, and returns what to send next. A value outside {name}_Output leaves
/// the state as it is, unless a prohibition demands a move.
static inline {name}_Input {name}_step({name}_Controller* self, {name}_Output output) {{
  {answer}
  {name}_Controller now = *self;
  if (answer < {outputs}u) {{
    self->code = now.code = ({code}){next};{draw}
  }}
  return {name}_input({moved});
}}

/// Goes to state 0, for a plant that starts afresh.
static inline void {name}_reset({name}_Controller* self) {{ self->code = 0;{draw} }}
)",
      fmt::arg("name", contents.name), fmt::arg("code", contents.code_type()),
      fmt::arg("outputs", contents.symbols.outputs.size()), fmt::arg("state", lookup.state),
      fmt::arg("input", lookup.input), fmt::arg("next", lookup.next),
      fmt::arg("dice", draws ? dice_functions(contents) : ""), fmt::arg("draw", draw),
      fmt::arg("moved", draws ? "self" : "&now"), fmt::arg("answer", answer(contents)));
}

std::string override_function(const HeaderContents& contents) {
  if (contents.table.overrides.empty()) return "";
  return fmt::format(R"(
/// As {0}_step, where the plant was sent `sent`, whatever the controller had chosen.
static inline {0}_Input {0}_step_sent({0}_Controller* self, {0}_Input sent, {0}_Output output) {{
  const size_t entry = xieta_override({0}_state(self), (size_t)sent, {1}u, (size_t)output, {2}u, {4:d});
  if (sent == {0}_input(self)) return {0}_step(self, output);
  if (entry != XIETA_NO_ENTRY) self->code = ({3})XIETA_READ({0}_table_overrides[entry]);
  return {0}_input(self);
}}
)",
                     contents.name, contents.symbols.inputs.size(), contents.symbols.outputs.size(),
                     contents.code_type(), contents.has_prohibitions);
}

std::string c_self_test(const HeaderContents& contents) {
  const bool draws = contents.table.detour_count > 0;
  std::string arrays;
  for (const FlashArray& array : contents.vector_arrays()) {
    arrays += fmt::format("  static const {} {}[{}] XIETA_FLASH = {};\n", array.type, array.name,
                          array.values.size(), initializer(array.values, "  "));
  }
  return fmt::format(R"(
/// Takes every transition on a controller of its own. Nonzero if all are as generated.
static inline int {0}_self_test(void) {{
{1}  {0}_Controller tested = {{0{4}}};
  for (size_t i = 0; i < {2}u; ++i) {{
    const size_t event = XIETA_READ(events[i]);{5}
    if (event == {3}u) {{
      {0}_reset(&tested);
    }} else {{
      {0}_step(&tested, ({0}_Output)event);
    }}
    if ({0}_state(&tested) != XIETA_READ(expected_states[i]) ||
        (size_t){0}_input(&tested) != XIETA_READ(expected_inputs[i])) {{
      return 0;
    }}
  }}
  return 1;
}}
)",
                     contents.name, arrays, contents.vectors->events.size(),
                     contents.vectors->reset_event, draws ? ", 0" : "",
                     draws ? "\n    tested.dice = XIETA_READ(seeds[i]);" : "");
}

}  // namespace

std::string c_header(const HeaderContents& contents) {
  const std::vector<std::string>& inputs = contents.symbols.inputs.names();
  const std::vector<std::string>& outputs = contents.symbols.outputs.names();
  const bool draws = contents.table.detour_count > 0;
  const std::string body = fmt::format(
      R"({symbols}#define {NAME}_STATE_COUNT {states}u

/// Zeroed, as by `= {{0}}` or as a global, it is in state 0.
typedef struct {{
  {code} code;{dice}
}} {name}_Controller;

{table}
/// The symbols as the log spells them. They are linked only if used.
static const char* const {name}_input_names[{input_count}] = {input_names};
static const char* const {name}_output_names[{output_count}] = {output_names};

{functions}{overrides}{monitor}{self_test})",
      fmt::arg("name", contents.name), fmt::arg("NAME", absl::AsciiStrToUpper(contents.name)),
      fmt::arg("symbols", symbol_declarations(contents)), fmt::arg("input_count", inputs.size()),
      fmt::arg("output_count", outputs.size()), fmt::arg("states", contents.states),
      fmt::arg("code", contents.code_type()), fmt::arg("dice", draws ? "\n  uint32_t dice;" : ""),
      fmt::arg("table", c_table(contents.name, contents.table_arrays())),
      fmt::arg("overrides", override_function(contents)),
      fmt::arg("monitor", monitor_text(contents)), fmt::arg("input_names", initializer(inputs, "")),
      fmt::arg("output_names", initializer(outputs, "")),
      fmt::arg("functions", functions(contents)),
      fmt::arg("self_test", contents.vectors ? c_self_test(contents) : ""));
  std::vector<std::string_view> runtime{draws ? "xieta/detour.h" : "xieta/step.h",
                                        "xieta/version.h"};
  if (contents.monitor) runtime.emplace_back("xieta/monitor.h");
  return frame_header(contents.name, contents.description(), runtime, true, scoped(contents, body));
}

}  // namespace xieta
