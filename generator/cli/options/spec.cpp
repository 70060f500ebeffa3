
#include "cli/command.hpp"
#include "cli/options/shared.hpp"
#include "domain/error.hpp"

namespace xieta::cli {
namespace {

std::vector<OptionKey> option_keys() {
  std::vector<OptionKey> keys;
  for (const Option& option : generate_command().options) {
    if (option.positional) continue;
    keys.push_back({option.long_name(), option.kind == Option::flag         ? OptionKey::boolean
                                        : option.kind == Option::value      ? OptionKey::value
                                        : option.kind == Option::reads_many ? OptionKey::paths
                                                                            : OptionKey::path});
  }
  return keys;
}

/// A flag overrides its own key, and the keys that would say the same in another way.
bool is_overridden(const std::string& name, const Arguments& flags) {
  if (name == "discount" || name == "horizon") return flags.has("discount") || flags.has("horizon");
  if (name == "model" && flags.has("trace")) return true;
  return flags.has(name) || (flags.has("model") && is_for_learning(name));
}

/// A spec's inputs are worth keeping even where this run does not read them.
void protect_inputs(const std::vector<Spec::Setting>& settings, const Arguments& arguments) {
  for (const Spec::Setting& setting : settings) {
    // `learn spec.toml -o` is how the spec's model is made.
    if (setting.name != "trace" && setting.name != "rewards" && setting.name != "baseline")
      continue;
    for (const std::string& path : setting.values) arguments.protect(path, setting.name);
  }
}

}  // namespace

void run_with_spec(const Arguments& flags, const std::vector<Option>& taken, std::ostream& out,
                   void (*run)(const Arguments&, const Spec&, std::ostream&)) {
  if (!flags.has("spec")) return run(flags, {}, out);
  Spec spec = read_spec(flags.text("spec"), option_keys());
  const std::vector<Spec::Setting> stated = spec.settings;
  std::erase_if(spec.settings, [&](const Spec::Setting& setting) {
    return !is_among(setting.name, taken) || is_overridden(setting.name, flags);
  });
  if (flags.has("rewards")) {
    spec.rewards.clear();
    spec.log.measured = spec.measured_columns();
  }
  try {
    Arguments arguments = flags;
    for (const Spec::Setting& setting : spec.settings) arguments.add(setting.name, setting.values);
    protect_inputs(stated, arguments);
    run(arguments, spec, out);
  } catch (const BadInput& error) {
    // A message about an option begins with its name. If the spec gave it, point to that line.
    const std::string_view message = error.what();
    for (const Spec::Setting& setting : spec.settings) {
      if (message.starts_with(fmt::format("--{} ", setting.name))) {
        throw BadInput("{}: {}", setting.where, message.substr(2));
      }
    }
    throw;
  }
}

}  // namespace xieta::cli
