#pragma once

#include "apps/driver/deck.hpp"
#include "apps/driver/driver.hpp"
#include "apps/driver/stage_times.hpp"
#include "io/folder/claim.hpp"

namespace sprue::driver {

/// Collective. Makes the study of a deck, and delivers its best design.
Results run_study(const Request& request, const Deck& deck, const std::vector<Physics>& offered, io::Claim& claim,
                  StageTimes& times, Log& log);

}  // namespace sprue::driver
