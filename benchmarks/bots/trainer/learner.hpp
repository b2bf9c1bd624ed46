// The seat that learns. It chooses as rules_engine/bots/hard/open_turn.py does.
#pragma once
#include "medium.hpp"
#include "network.hpp"
#include "plans.hpp"

// A way to end the turn, or to begin it with a draw. `value` is net of a discard's penalty.
struct Option {
  int plan, discard;
  Features features;
  float value;
};

struct Decision {
  const Hand& hand;
  const Network& network;
  Plans positions;
  std::vector<Option> options;
  std::optional<Hand> forced;  // What follows, where the rules of thumb leave nothing to weigh.

  Decision(const Hand& hand, const Network& network) : hand(hand), network(network) {
    Position position = hand.position();
    int tile = hand.drawn ? DRAWING : hand.on_offer();
    if (!hand.drawn) position.rack = position.rack.with(tile);
    if (int times = hand.closed_finish(position.rack)) {
      forced = hand, forced->score(times);
      return;
    }
    Plans found = plans(position);
    auto keeps_tile = [&](auto& plan) { return plan.rack.copies(tile) >= position.rack.copies(tile); };
    if (!hand.drawn && is_101()) std::erase_if(found, keeps_tile);
    if (!hand.drawn && is_101() && found.empty()) {
      forced = hand, forced->draw();
      return;
    }
    if (end_hand(found, position)) return;
    Reading reading(hand);
    table_features(table.data(), hand, reading);
    for (auto& plan : shortlist(found)) weigh_open(plan, reading, discards(plan));
    if (!position.opened && (hand.drawn || !is_101())) weigh_waiting(position, reading, false);
    if (hand.drawn) return;
    // Taking a tile only to throw it is no turn at all.
    std::erase_if(options,
                  [&](auto& option) { return option.discard == tile && keeps_tile(positions[option.plan]); });
    position.opened ? weigh_open(hand.position(), reading, 0) : weigh_waiting(hand.position(), reading, true);
  }
  const Option& best() const { return *std::ranges::max_element(options, {}, &Option::value); }
  Hand after(const Option& option) const {
    Hand next = hand;
    if (option.discard == DRAWING) return next.draw(), next;
    if (!next.drawn) next.take();
    return next.end_turn(positions[option.plan], option.discard), next;
  }

 private:
  Features table{};

  static Faces discards(const Position& plan) {
    Faces free = plan.rack.held & ~(is_101() ? plan.melds.vacancies() : 0);
    return free ? free : plan.rack.held ? plan.rack.held : bit(OKEY);
  }
  // The best finish; or, with the stock gone, the cheapest end.
  bool end_hand(Plans& found, const Position& position) {
    bool can_finish = std::ranges::any_of(found, [](auto& plan) { return plan.rack.size() == 1; });
    if (!can_finish && hand.undrawn) return false;
    if (!can_finish) found.push_back(position);
    for (auto& plan : found)
      if (!can_finish || plan.rack.size() == 1)
        EACH (discard, discards(plan)) {
          Hand next = hand;
          next.end_turn(plan, discard);
          if (!forced || next.lead(hand.seat) > forced->lead(hand.seat)) forced = next;
        }
    return true;
  }
  Option& begin_option(const Reading& reading, int discard) {
    options.push_back({int(positions.size()) - 1, discard, table});
    turn_features(&options.back().features[TABLE], hand, reading, positions.back(), discard);
    return options.back();
  }
  Faces withheld(const Position& plan) const {
    return is_101() || hand.opened[(hand.seat + 3) % 4] ? plan.melds.vacancies() : 0;
  }
  void end_option(Option& option) {
    bool costs = is_101() && option.discard != DRAWING &&
                 (positions.back().melds.vacancies() | 1) & bit(option.discard);
    option.value = network.value(option.features) - 1.01f * costs;
  }
  // With no discards, the option is to draw.
  void weigh_open(const Position& plan, const Reading& reading, Faces choices) {
    positions.push_back(plan);
    Shedding shedding(plan);
    auto weigh = [&](int discard, Rack rack) {
      Option& option = begin_option(reading, discard);
      shedding.features(&option.features[TABLE + TURN], rack, reading, withheld(plan));
      end_option(option);
    };
    if (!choices) weigh(DRAWING, plan.rack);
    EACH (discard, choices) weigh(discard, plan.rack.without(discard));
  }
  void weigh_waiting(const Position& position, const Reading& reading, bool drawing) {
    positions.push_back(position);
    Layout whole = best_melds(position.rack);
    // The rack's own melds are taken as laid, to see how the rest would go.
    auto as_laid = [&](const Layout& layout) {
      Position laid = position;
      for (auto& meld : layout.melds) laid.melds.push(meld);
      return laid.rack = layout.loose, Shedding(laid);
    };
    Shedding shedding = as_laid(whole);
    int most[CELLS];
    std::fill_n(most, CELLS, -1);
    auto weigh = [&](int discard, Rack rack) {
      bool is_loose = drawing || whole.loose.copies(discard);
      Layout layout = is_loose ? whole : best_melds(rack);
      if (is_loose && !drawing) layout.loose = layout.loose.without(discard);
      std::array<int, CELLS> gains{};
      if (layout.points < position.bar)
        EACH (cell, ALL_FACES | 1)
          if (reading.hidden[cell]) {
            if (most[cell] < 0) most[cell] = most_points(position.rack.with(cell));
            if (most[cell] > layout.points) gains[cell] = most_points(rack.with(cell)) - layout.points;
          }
      Option& option = begin_option(reading, discard);
      float* out = &option.features[TABLE + TURN];
      if (is_loose)
        shedding.features(out, layout.loose, reading, withheld(position));
      else
        as_laid(layout).features(out, layout.loose, reading, withheld(position));
      opening_features(out + SHEDDING, hand, reading, rack, layout, gains);
      end_option(option);
    };
    if (drawing) return weigh(DRAWING, position.rack);
    Faces free = discards(position), choices = free & whole.loose.held;
    if (count(choices) < 2)
      choices = free;
    else if (position.rack.pairs() >= position.pairs_bar - 1)
      choices |= free & ~position.rack.twins;
    EACH (discard, choices) weigh(discard, position.rack.without(discard));
  }
};
