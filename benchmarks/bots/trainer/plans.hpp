// The turns that the learner chooses among, after rules_engine/bots/hard/plans.py.
#pragma once
#include "hand.hpp"

using Plans = std::vector<Position>;

// For each rack left, the plan that opens highest.
inline void keep(Plans& found, const Position& plan) {
  for (auto& known : found)
    if (known.rack == plan.rack && known.opened == plan.opened) {
      if (plan.opening > known.opening) known = plan;
      return;
    }
  found.push_back(plan);
}

template <class Visit>
void each_layout(Rack tiles, bool keep_one, Visit visit) {
  for (Scale scale : {BY_POINTS, BY_TILES}) {
    Layout layout = best_melds(tiles, scale, keep_one);
    visit(layout);
    if (scale == BY_TILES || !layout.melds.size) continue;
    Meld* least =
        std::ranges::min_element(layout.melds.at, layout.melds.at + layout.melds.size, {}, &Meld::points);
    layout.points -= least->points(), *least = layout.melds.at[--layout.melds.size];
    visit(layout);
  }
}

inline void with_pairs(Plans& found, const Position& plan) {
  keep(found, plan);
  for (int kept = 0; plan.may_lay_pairs() && kept <= plan.rack.okeys; kept++) {
    Position longer = plan;
    longer.lay(best_pairs(plan.rack.less(0, kept), !kept).melds), keep(found, longer);
  }
}

// An okey freed by a swap comes too late to count toward the bar.
inline void with_lays(Plans& found, const Position& plan, int own_okeys) {
  if (plan.opened) with_pairs(found, plan);
  for (int kept = plan.opened ? 0 : std::max(plan.rack.okeys - own_okeys, 0); kept <= plan.rack.okeys;
       kept++) {
    Rack tiles = plan.rack.less(0, kept);
    auto lay = [&](const Layout& layout) {
      Position longer = plan;
      longer.lay(layout.melds);
      if (plan.opened || longer.rack.okeys <= std::max(own_okeys - tiles.okeys, 0))
        with_pairs(found, longer);
      else
        with_lays(found, longer, own_okeys);
    };
    if (!plan.opened && tiles.pairs() >= plan.pairs_bar)
      if (Layout pairs = best_pairs(tiles, !kept); pairs.melds.size >= plan.pairs_bar) lay(pairs);
    int least = plan.opened ? 1 : plan.bar;
    if (plan.may_lay_melds() && most_points(tiles) >= least)
      each_layout(tiles, !kept, [&](const Layout& layout) {
        if (layout.points >= least) lay(layout);
      });
  }
}

inline Plans plans(const Position& position) {
  constexpr size_t MOST_PLANS = 64;
  Rack rack = position.rack;
  if (!position.opened && most_points(rack) < position.bar && rack.pairs() < position.pairs_bar) return {};
  Plans started{position}, found;
  for (size_t at = 0; at < started.size(); at++)
    for (int index = 0; index < position.melds.size; index++)
      if (position.melds.at[index].okeys)
        if (Position longer = started[at]; longer.swap_at(index)) keep(started, longer);
  for (size_t at = 0; at < started.size() && started.size() < MOST_PLANS; at++) {
    const Position plan = started[at];
    plan.each_chain(plan.rack.okeys + 1, [&](int index, Faces chain, int last) {
      if (!(plan.rack.held & bit(last)) || count(chain) >= plan.rack.size()) return;
      Position longer = plan;
      EACH (cell, chain) longer.add(index, cell, int(cell) != last);
      keep(started, longer);
    });
  }
  for (auto& plan : started) with_lays(found, plan, rack.okeys);
  for (size_t at = 0; at < found.size(); at++)
    if (found[at].rack.okeys)
      if (Position longer = found[at]; longer.add_any(true)) keep(found, longer);
  return found;
}

// By kind of opening and okeys kept: the plans that leave fewest tiles, fewest points or most, or open
// highest.
inline Plans shortlist(const Plans& all) {
  constexpr size_t SHORTLIST = 4;
  std::vector<const Position*> kinds[2][3];
  for (auto& plan : all) kinds[plan.may_lay_melds()][plan.rack.okeys].push_back(&plan);
  Plans found;
  for (auto& kind : kinds)
    for (auto& alike : kind) {
      if (alike.empty()) continue;
      std::ranges::stable_sort(alike, {},
                               [](auto plan) { return plan->rack.size() * 512 + plan->rack.points(); });
      for (size_t at = 0; at < std::min(SHORTLIST, alike.size()); at++) keep(found, *alike[at]);
      keep(found, *alike.back());
      keep(found, **std::ranges::min_element(alike, {}, [](auto plan) { return plan->rack.points(); }));
      keep(found, **std::ranges::max_element(alike, {}, [](auto plan) { return plan->opening; }));
    }
  return found;
}
