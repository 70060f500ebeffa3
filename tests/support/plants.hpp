#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/controller.hpp"
#include "domain/problem.hpp"
#include "domain/task.hpp"
#include "domain/traces.hpp"
#include "learn/learn.hpp"
#include "markov/simulation.hpp"
#include "tests/support/brute_force.hpp"

namespace xieta::test {

/// The first paper's opponent, who defects after two defections in a row, and its rewards.
inline constexpr std::string_view tit_for_two_tats_table =
    "state,input,output,next,probability\n"
    "calm,c,C,calm,1\ncalm,d,C,wary,1\n"
    "wary,c,C,calm,1\nwary,d,C,angry,1\n"
    "angry,c,D,calm,1\nangry,d,D,angry,1\n";
inline constexpr std::string_view dilemma_rewards_table =
    "input,output,reward\nc,C,1\nc,D,-2\nd,C,2\nd,D,0.5\n";

/// A plant that starts in state 0 and has the given rows, in any order.
Model make_plant(
    const Symbols& symbols, std::size_t states,
    const std::function<std::vector<Branch>(std::size_t state, std::size_t input)>& row);

Model tit_for_two_tats();

/// Pays reward(input, output).
Task make_rewards(const Symbols& symbols, double discount,
                  const std::function<double(std::size_t input, std::size_t output)>& reward);

/// What read_log would make of the same run.
Traces simulated_log(const Model& plant, const Experiment& experiment);

/// The model that the controller would be planned on.
Model learned_model(const Traces& log, const LearnOptions& options);
Model window_model(const Traces& log, const WindowOptions& options);

/// The problem that is only this task.
Problem problem_of(const Symbols& symbols, const Task& task);

/// One run of one-letter symbols, such as ("cdd", "CCC").
Traces log_of(std::string_view inputs, std::string_view outputs, bool from_reset = false);

/// The names of the inputs that a controller sends when it hears these one-letter outputs.
std::string play(const Controller& controller, std::string_view outputs);

}  // namespace xieta::test
