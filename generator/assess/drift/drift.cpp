#include "assess/drift/drift.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <utility>

#include "markov/replay.hpp"
#include "support/quantiles.hpp"

// Each output, after each input, has bets on it: that a share of the answers has been replaced by
// it. While its chance stays below the model's upper bound the winnings are a supermartingale, so
// Ville's inequality bounds the false alarms. A CUSUM starts every bet anew at every step.
namespace xieta {
namespace {

constexpr std::array shares{0.03, 0.12, 0.5};
/// A long log meets rarer bursts than the model's own could show, so beyond this length the limit
/// grows with this power of it. Both were set on benchmarks/learning/check_rates.py.
constexpr double usual_steps = 5'000, growth_of_limit = 0.25;

constexpr std::size_t chart_points = 400;
constexpr std::size_t most_excesses = 12;

/// The upper end of Wilson's interval, where `unseen` is unseen_chance() of the tries.
double upper_bound(double chance, double unseen, double z) {
  const double a = z * z * unseen;
  const double spread = std::max(chance * (1 - chance), 0.0);
  return (chance + a / 2 + std::sqrt(a * spread + a * a / 4)) / (1 + a);
}

/// By step, the mean of the chances that the components and replicates gave it, plus their standard
/// deviation. Each follows the log on its own, so none is ever ruled out.
std::vector<float> generous_chances(const Ensemble& ensemble, const Traces& log,
                                    const Workers& workers) {
  std::vector<const Fitted*> models;
  for (const auto* group : {&ensemble.components, &ensemble.replicates}) {
    for (const Fitted& fitted : *group) models.push_back(&fitted);
  }
  // Sums of whole numbers do not depend on the order in which threads add them.
  constexpr double unit = 1 << 24;
  std::vector<std::uint32_t> sums(log.length()), squares(log.length());
  workers.run("following the log", models.size(), [&](std::size_t i) {
    const std::size_t delay = models[i]->delay;
    const Model model =
        with_symbols(models[i]->model, delay > 0 ? delayed_symbols(log.symbols) : log.symbols);
    replay(model, delay, log, [&](const Replayed& seen) {
      const double chance = seen.is_guess ? 1 : seen.chance;
      std::atomic_ref(sums[seen.time]) += std::lround(unit * chance);
      std::atomic_ref(squares[seen.time]) += std::lround(unit * chance * chance);
    });
  });
  std::vector<float> chances(sums.size());

  for (std::size_t t = 0; t < chances.size(); ++t) {
    const double mean = sums[t] / unit / models.size();
    chances[t] = std::min(
        mean + std::sqrt(std::max(squares[t] / unit / models.size() - mean * mean, 0.0)), 1.0);
  }
  return chances;
}

/// The bets on one output in one place: after an input, either in one state or in any.
struct Bets {
  std::array<double, shares.size()> levels{};
  std::array<std::size_t, shares.size()> since{};  ///< When each level last left 0.
  std::size_t time = 0;                            ///< When they were last settled.
  std::size_t tries = 0;                           ///< Of the place, by then.
  double peak = 0;                                 ///< Of the levels, since all were 0.
  double strength = 0;                             ///< All that they won beyond their peaks.
  std::optional<Stretch> alarm;
};

class Watch {
 public:
  Watch(const Model& model, std::size_t steps, double shift, double false_alarms)
      : model_(model),
        steps_(steps),
        rows_(model.row_starts.size() - 1),
        tries_(rows_ + model.symbols.inputs.size()),
        weights_(rows_),
        squares_(model.symbols.inputs.size()) {
    drift_.chart.resize(std::min(steps, chart_points));
    const bool learned = is_learned(model);
    for (const auto& [state, input, row] : model.all_rows()) {
      unseen_.push_back(learned ? shift * unseen_chance(evidence_of(row)) : 0);
    }
    // Half of the false alarms go to chance in this log, and a quarter to each kind of bound.
    const double for_bounds = false_alarms / 2 / 2;
    const double outputs = model.symbols.outputs.size();
    input_z_ = normal_quantile(for_bounds / (model.symbols.inputs.size() * outputs));
    row_z_ = normal_quantile(for_bounds / (rows_ * outputs));
    limit_ = std::log(2.0 * shares.size() * outputs * steps / (false_alarms / 2));

    limit_ *= std::pow(std::max(steps / usual_steps, 1.0), growth_of_limit);
  }

  void observe(std::size_t time, Step step, const Belief& belief, double chance,
               double dispersion) {
    // The errors of one step's states may agree. Over many steps, those of different states cancel.
    double error = 0;
    for (const auto& [state, probability] : belief) {
      const std::size_t row = model_.row_index(state, step.input);
      error += probability * std::sqrt(unseen_[row]);
      squares_[step.input] += unseen_[row] * probability * (2 * weights_[row] + probability);
      weights_[row] += probability;
    }

    const std::size_t anywhere = rows_ + step.input;
    const double pooled = squares_[step.input] / std::pow(tries_[anywhere] + 1, 2);
    settle(time, anywhere, step.output, upper_bound(chance, dispersion * pooled, input_z_),
           dispersion);
    settle(time, model_.row_index(likeliest(belief), step.input), step.output,
           upper_bound(chance, dispersion * error * error, row_z_), dispersion);
  }

  Drift finish() && {
    std::vector<std::pair<double, Key>> alarms;
    for (const auto& [key, bets] : bets_) {
      if (bets.alarm) alarms.emplace_back(-bets.strength, key);
    }
    std::ranges::sort(alarms);
    alarms.resize(std::min(alarms.size(), most_excesses));
    const std::size_t inputs = model_.symbols.inputs.size();
    for (const auto& [strength, key] : alarms) {
      const auto [place, output] = key;
      drift_.excesses.push_back(
          {{Input(place % inputs), output},
           place < rows_ ? std::optional(State(place / inputs)) : std::nullopt,
           *bets_[key].alarm});
    }
    return std::move(drift_);
  }

 private:
  /// A place is a row of the model or, after those, an input in any state.
  using Key = std::pair<std::size_t, Output>;

  /// A bet loses the same on every other output, so it is settled only when its own comes.
  void settle(std::size_t time, std::size_t place, Output output, double bound, double dispersion) {
    Bets& bets = bets_[{place, output}];
    const double losses = tries_[place] - bets.tries;
    bets.tries = ++tries_[place];
    for (std::size_t k = 0; k < shares.size(); ++k) {
      bets.levels[k] = std::max(bets.levels[k] + losses * std::log1p(-shares[k]) / dispersion, 0.0);
      if (bets.levels[k] == 0) bets.since[k] = time;
    }
    const double lowest = std::ranges::max(bets.levels);
    if (lowest == 0) bets.peak = 0;
    if (lowest > 0) plot({bets.time, time}, lowest);
    bets.time = time;

    for (std::size_t k = 0; k < shares.size(); ++k) {
      bets.levels[k] += std::log1p(shares[k] / bound - shares[k]) / dispersion;
    }
    const std::size_t best = std::ranges::max_element(bets.levels) - bets.levels.begin();
    const double uncapped = bets.levels[best];
    // The cap lets a level fall once a change has passed.
    for (double& level : bets.levels) level = std::min(level, Drift::highest * limit_);
    const double level = bets.levels[best];
    plot({time, time}, level);
    if (level < std::max(limit_, bets.peak)) return;
    bets.strength += uncapped - std::exchange(bets.peak, level);
    raise(bets, {bets.since[best], time});
  }

  void plot(Stretch stretch, double level) {
    std::vector<double>& chart = drift_.chart;
    const std::size_t last = stretch.last * chart.size() / steps_;
    for (std::size_t i = stretch.first * chart.size() / steps_; i <= last; ++i) {
      chart[i] = std::max(chart[i], level / limit_);
    }
  }

  void raise(Bets& bets, Stretch alarm) {
    bets.alarm = {bets.alarm.value_or(alarm).first, alarm.last};
    if (drift_.stretches.empty() || alarm.first > drift_.stretches.back().last) {
      drift_.stretches.push_back(alarm);
    }
    drift_.stretches.back().last = alarm.last;
  }

  const Model& model_;
  std::size_t steps_;
  std::size_t rows_;
  double input_z_ = 0;
  double row_z_ = 0;
  double limit_ = 0;
  std::vector<double> unseen_;      ///< By row.
  std::vector<std::size_t> tries_;  ///< By place.
  std::vector<double> weights_;     ///< By row: its share of the tries so far.
  std::vector<double> squares_;     ///< By input: Σ unseen × weight² over its rows.
  absl::flat_hash_map<Key, Bets> bets_;
  Drift drift_;
};

}  // namespace

Drift find_drift(const Ensemble& ensemble, const Model& model, const Traces& log,
                 double false_alarms, const Workers& workers) {
  const std::vector<float> chances = generous_chances(ensemble, log, workers);
  const std::vector<double> dispersions = overdispersion(model, log);
  Watch watch(model, log.length(), covariate_shift(model, log), false_alarms);
  replay(model, 0, log, [&](const Replayed& seen) {
    watch.observe(seen.time, seen.step, seen.before, chances[seen.time],
                  dispersions[seen.run.back()]);
  });
  Drift drift = std::move(watch).finish();
  count_excesses(drift.excesses, model, log);
  return drift;
}

}  // namespace xieta
