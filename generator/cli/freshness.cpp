#include "cli/freshness.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cli/command.hpp"
#include "cli/options/generate.hpp"
#include "domain/error.hpp"
#include "emit/source_text.hpp"
#include "read/spelling.hpp"
#include "read/text_file.hpp"

namespace xieta::cli {
namespace {

/// What a pipe gets for a checksum, since it can be read only once.
constexpr std::string_view unknown = "piped";

template <class Take>
void read_pieces(const std::string& path, Take take) {
  TextFile file(path);
  for (auto piece = file.next_piece(); !piece.empty(); piece = file.next_piece()) take(piece);
}

std::string checksum_of_files(const std::vector<std::string>& paths) {
  std::uint32_t sum = 0;
  for (const std::string& path : paths) {
    if (path == "-" || std::filesystem::is_other(path)) return std::string(unknown);
    read_pieces(path, [&](std::string_view piece) { sum = crc(piece, sum); });
    sum = crc("\f", sum);  // where a file ends, so does a run
  }
  return fmt::format("{:08x}", sum);
}

// The bindings below stop compiling when a spec gains a field, which must then be counted too.
// Quoting keeps lists of names apart.

std::string spelled(const std::vector<std::string>& names) {
  std::string text = "[";
  for (const std::string& name : names) text += string_literal(name);
  return text + ']';
}

std::string spelled(const std::vector<FieldFormat>& side) {
  std::string text;
  for (const auto& [column, symbols, bins, quantiles, decimals, empty] : side) {
    text +=
        fmt::format("{}{} {} {} {} {};", spelled(std::vector{column, empty.value_or("")}),
                    spelled(symbols), bins ? bins->decimals : -1,
                    fmt::join(bins.value_or(Bins()).edges, ","), quantiles, decimals.value_or(-1));
  }
  return text + '\n';
}

std::string spelled(const std::vector<StatedRule>& rules) {
  std::string text;
  for (const auto& [where, step, previous, reward, column, hold] : rules) {
    for (const Pattern& pattern : {step.input, step.output, previous.input, previous.output}) {
      text += spelled(pattern.names);
    }
    text += fmt::format("{} {} {};", string_literal(column), reward, hold);
  }
  return text + '\n';
}

/// All but the settings, which count as options.
std::string spelled(const Spec& spec) {
  const auto& [settings, log, rewards, prohibitions, budgets, ends, vouches_for_inputs] = spec;
  const auto& [input, output, episode, sequence, max_step, measured, measured_if_present, device,
               duration, drawn] = log;
  std::string text = fmt::format(
      "{}{}{}{} {}\n{}{}", spelled(input), spelled(output), string_literal(episode.value_or("")),
      string_literal(sequence.value_or("")), max_step, spelled(rewards), spelled(prohibitions));
  for (const auto& [where, at_most, costs] : budgets) {
    text += fmt::format("{} {}", at_most, spelled(costs));
  }
  if (device || duration || drawn || vouches_for_inputs || !ends.empty()) {
    text += fmt::format(
        "{}{}{}",
        spelled(std::vector{device.value_or(""), duration.value_or(""), drawn.value_or("")}),
        vouches_for_inputs, spelled(ends));
  }
  return text;
}

std::string change(const std::string& name, const Stamp& then) {
  if (name == "version") return fmt::format("xieta {} wrote it", shown(then.at(name)));
  if (name == own_text) return "its text was edited";
  if (name == "options") return "the options changed";
  if (name == "spec") return "the spec's columns or rules changed";
  return fmt::format("--{} changed", shown(name));
}

}  // namespace

Stamp stamp_of(const Arguments& arguments, const Spec& spec) {
  Stamp stamp{{"version", XIETA_VERSION}, {"spec", checksum(spelled(spec))}};
  std::map<std::string, std::string> options;
  for (const Option& option : generate_command().options) {
    const std::string name = option.long_name();
    if (!arguments.has(name) || option.kind == Option::writes) continue;
    if (option.kind == Option::flag) {
      options[name] = "";
    } else if (option.kind == Option::value) {
      const std::optional<double> number = parse_number(arguments.text(name));
      options[name] = number ? fmt::format("{}", *number) : arguments.text(name);
    } else if (name != "spec") {
      stamp[name] = checksum_of_files(arguments.texts(name));
    }
  }
  for (const char* name : {"check", "threads", "horizon"}) options.erase(name);
  options["discount"] = fmt::format("{}", read_discount(arguments));
  stamp["options"] = checksum(stamp_line(options));
  return stamp;
}

void check_freshness(const Arguments& arguments, const Spec& spec, std::ostream& out) {
  const std::string& path = arguments.text("output");
  Stamp now = stamp_of(arguments, spec);
  for (const auto& [name, sum] : now) {
    if (sum == unknown)
      throw BadInput("--{} is a pipe, which --check cannot judge; give a file", name);
  }
  if (!std::filesystem::exists(path)) throw UnmetRequirement("{} is missing; generate it", path);
  std::string header;
  read_pieces(path, [&](std::string_view piece) { header += piece; });
  std::optional<Stamp> then = find_stamp(header);
  if (!then || !then->contains("version")) {
    throw UnmetRequirement("{} has no stamp in its last line; generate it again", path);
  }
  now[own_text] = checksum(without_stamp(header));

  for (const auto& [name, sum] : *then) now.try_emplace(name);
  std::vector<std::string> changes;
  for (const auto& [name, sum] : now) {
    if ((*then)[name] == sum) continue;
    changes.push_back((*then)[name] == unknown ? fmt::format("--{} was a pipe", shown(name))
                                               : change(name, *then));
  }
  if (!changes.empty()) {
    throw UnmetRequirement("{} is out of date: {}; generate it again", path,
                           fmt::join(changes, ", and "));
  }
  out << path << " is up to date\n";
}

}  // namespace xieta::cli
