
#include <fmt/format.h>

#include <algorithm>

#include "domain/error.hpp"
#include "emit/csv.hpp"
#include "emit/header_contents.hpp"
#include "emit/source_text.hpp"
#include "emit/speller.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

using Strings = std::vector<std::string>;

/// A cell that reads back as this value. A bin is written as its lower edge.
std::string cell_for(const Field& field, const FieldFormat& format, std::size_t value) {
  if (format.empty && value + 1 == field.values.size()) return "";
  if (!field.bins) return csv_cell(field.values[value]);
  const auto& [decimals, edges] = *field.bins;
  return fmt::format(
      "{:.{}f}", unscaled(value == 0 ? edges.front() - 1 : edges[value - 1], decimals), decimals);
}

/// By symbol, its cells, each followed by a comma.
Strings cells_for(const Strings& names, const std::vector<Field>& fields,
                  const std::vector<FieldFormat>& formats) {
  Strings all;
  for (std::size_t symbol = 0; symbol < names.size(); ++symbol) {
    std::string cells = fields.empty() ? csv_cell(names[symbol]) + ',' : "";
    for (std::size_t i = fields.size(), rest = symbol; i-- > 0; rest /= fields[i].values.size()) {
      cells.insert(0, cell_for(fields[i], formats[i], rest % fields[i].values.size()) + ',');
    }
    all.push_back(cells);
  }
  return all;
}

/// The log's header, then each input's part of a line, then each output's.
Strings log_texts(const Vocabulary& vocabulary, const LogFormat& format) {
  Strings columns{format.episode.value_or("episode")};
  if (format.sequence) columns.push_back(*format.sequence);
  columns.push_back(format.drawn.value_or("drawn"));
  for (const auto* side : {&format.input, &format.output}) {
    for (const FieldFormat& field : *side) columns.push_back(field.column);
  }
  Strings appended = format.measured;  // by the firmware
  if (format.device) appended.push_back(*format.device);
  for (const std::string& column : appended) {
    if (std::ranges::count(columns, column_name(column), column_name) > 0) {
      throw BadInput(
          "'{}' is both binned and measured, and the explorer logs only its bin; measure a column "
          "of its own",
          column);
    }
    columns.push_back(column);
  }
  std::ranges::transform(columns, columns.begin(), csv_cell);
  Strings texts =
      cells_for(vocabulary.symbols.inputs.names(), vocabulary.coding.input, format.input);
  texts.insert(texts.begin(), fmt::format("{}\n", fmt::join(columns, ",")));
  for (std::string& cells :
       cells_for(vocabulary.symbols.outputs.names(), vocabulary.coding.output, format.output)) {
    if (appended.empty()) cells.back() = '\n';
    texts.push_back(cells);
  }
  return texts;
}

struct Tables {
  std::vector<std::uint32_t> allowed, next, starts, text;
  std::size_t line_size = 0;
};

Tables tabulate(const Symbols& symbols, const Task& guard, const Strings& texts) {
  Tables tables;
  for (Mode mode : guard.modes()) {
    for (Input x : symbols.inputs.all()) {
      tables.allowed.push_back(guard.allows(mode, x) ? 1 : 0);
      for (Output y : symbols.outputs.all()) tables.next.push_back(guard.move(mode, {x, y}).next);
    }
  }
  for (const std::string& text : texts) {
    tables.starts.push_back(tables.text.size());
    for (const unsigned char byte : text) tables.text.push_back(byte);
    tables.text.push_back(0);
  }
  const auto longest = [&](std::size_t first, std::size_t count) {
    return std::ranges::max(std::span(texts).subspan(first, count), {}, &std::string::size).size();
  };
  constexpr std::size_t two_counters_and_a_flag = 24;
  tables.line_size = 1 + std::max(texts.front().size(),
                                  two_counters_and_a_flag + longest(1, symbols.inputs.size()) +
                                      longest(1 + symbols.inputs.size(), symbols.outputs.size()));
  return tables;
}

std::vector<Speller::Method> methods(const Speller& spell, bool numbered) {
  const std::string input = spell.global("Input"), index = spell.cast("size_t");
  const std::string inputs = spell.constant("input_count"), line_size = spell.constant("line_size");
  const auto dither = [&](const std::string& wanted, std::string_view rate) {
    return fmt::format(
        R"(const size_t draws = xieta_will_draw(self->dice, {inputs}, {wanted}, {rate});
  const size_t x = xieta_dither(
      &self->dice, {allowed} + self->mode * {inputs}, {inputs}, {wanted}, {rate});
  self->drawn = draws * (x + 1);
  return {cast}(x);)",
        fmt::arg("inputs", inputs), fmt::arg("wanted", wanted), fmt::arg("rate", rate),
        fmt::arg("allowed", spell.array("allowed")), fmt::arg("cast", spell.cast(input)));
  };
  const std::string record = fmt::format(
      R"(const size_t x = {index}(sent), y = {index}(output);
  const uint32_t was_drawn = self->drawn == x + 1 ? 1 : 0;
  char* end = line;
  self->drawn = 0;
  {count}if (x >= {inputs}) return 0;
  self->mode = XIETA_READ({next}[(self->mode * {inputs} + x) * {outputs} + (y < {outputs} ? y : 0)]);
  if (y >= {outputs} || size < {line_size}) return 0;
  end = xieta_put_cell(end, self->episode);{number}
  end = xieta_put_cell(end, was_drawn);
  end = xieta_put_text(end, {text} + XIETA_READ({starts}[1 + x]));
  end = xieta_put_text(end, {text} + XIETA_READ({starts}[1 + {inputs} + y]));
  return {index}(end - line);)",
      fmt::arg("index", index), fmt::arg("inputs", inputs),
      fmt::arg("outputs", spell.constant("output_count")), fmt::arg("line_size", line_size),
      fmt::arg("next", spell.array("next")), fmt::arg("text", spell.array("text")),
      fmt::arg("starts", spell.array("starts")),
      fmt::arg("count", numbered ? "++self->steps;\n  " : ""),
      fmt::arg("number", numbered ? "\n  end = xieta_put_cell(end, self->steps);" : ""));
  return {
      {"Sets the dice. Any value will do.", "void", "seed", "uint32_t value",
       "self->dice = value;"},
      {"Writes the log's first line, and returns its length. Writes nothing if `size` is below " +
           line_size + ".",
       "size_t", "header", "char* line, size_t size",
       fmt::format("{}return size < {} ? 0 : {}(xieta_put_text(line, {}) - line);",
                   spell.in_c() ? "(void)self;\n  " : "", line_size, index, spell.array("text"))},
      {"Draws evenly among the inputs that the prohibitions allow now.", input, "choose", "",
       dither(inputs, "0")},
      {"`wanted`, except with a chance of `rate` in 65536 or where it is forbidden: then it draws.",
       input, "dither", input + " wanted, uint16_t rate", dither(index + "(wanted)", "rate")},
      {"Takes note of a step, and writes it as a line. Returns the length, which is 0 if `size` is "
       "below\n" +
           line_size + " or a value is outside its type.",
       "size_t", "record",
       fmt::format("{} sent, {} output, char* line, size_t size", input, spell.global("Output")),
       record},
      {"Begins an episode, for a plant that starts afresh.", "void", "reset", "",
       "self->mode = 0;\n  ++self->episode;"}};
}

}  // namespace

std::string explorer_header(const Vocabulary& vocabulary, const Task& guard,
                            const LogFormat& format, bool standalone) {
  const Speller spell(vocabulary);
  const Tables tables = tabulate(vocabulary.symbols, guard, log_texts(vocabulary, format));
  const std::vector<FlashArray> arrays{{"allowed", "uint8_t", tables.allowed},
                                       {"next", index_type(guard.size()), tables.next},
                                       {"starts", index_type(tables.text.size()), tables.starts},
                                       {"text", "uint8_t", tables.text}};
  Holder holder("Table", "");
  holder.add(arrays);
  std::vector<Speller::Member> members{
      {"uint32_t dice"}, {"uint32_t episode"}, {"size_t mode"}, {"size_t drawn"}};
  if (format.sequence) members.push_back({"uint32_t steps"});
  const std::string declarations = fmt::format(
      "{}{}\n{}\n/// Takes the log that a controller is learned from.\n{}",
      symbol_declarations(vocabulary), spell.count("line_size", tables.line_size),
      spell.in_c() ? c_table(vocabulary.name, arrays)
                   : "namespace detail {\n" + holder.text() + "}  // namespace detail\n",
      spell.object("Explorer", members, methods(spell, format.sequence.has_value())));
  return frame_header(vocabulary.name, "An explorer.", {"xieta/explorer.h", "xieta/version.h"},
                      standalone || spell.in_c(), scoped(vocabulary, declarations));
}

}  // namespace xieta
