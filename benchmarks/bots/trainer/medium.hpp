// The sparring partner: rules_engine/bots/medium.py, but for some ties and rare uses of a taken tile.
#pragma once
#include <optional>
#include <tuple>

#include "hand.hpp"

namespace medium {

inline bool open(Position& position, Rack tiles, bool by_melds, bool by_pairs) {
  if (position.opened) return true;
  if (by_melds && most_points(tiles) >= position.bar)
    if (Layout layout = best_melds(tiles, BY_POINTS, true); layout.points >= position.bar)
      return position.lay(layout.melds), true;
  if (!by_pairs || tiles.pairs() < position.pairs_bar) return false;
  return position.lay(best_pairs(tiles, true).melds), true;
}

// The position after a tile of the rack has gone on the table.
inline std::optional<Position> use(Position position, int tile) {
  Rack rack = position.rack;
  if (!position.opened && most_points(rack) < position.bar && rack.pairs() < position.pairs_bar) return {};
  auto is_paid = [&](const Position& after) { return after.rack.copies(tile) < rack.copies(tile); };
  for (bool by_pairs : {false, true})
    if (Position after = position; open(after, rack, !by_pairs, by_pairs) && is_paid(after)) return after;
  std::optional<Position> found;
  int fewest_okeys = 3;
  auto consider = [&](Faces real, int okeys, bool by_melds, bool by_pairs, auto place) {
    Rack rest = position.rack.less(real, okeys);
    if (okeys >= fewest_okeys || rest.okeys < 0 || rest.size() < 1) return;
    rest.okeys = std::min(rest.okeys, rack.okeys);
    if (Position after = position; open(after, rest, by_melds, by_pairs))
      place(after), found = after, fewest_okeys = okeys;
  };
  for (int index = 0; index < position.melds.size; index++)
    position.melds.at[index].each_ransom([&](Faces ransom) {
      if (ransom & bit(tile) && !(ransom & ~rack.held))
        consider(ransom, 0, true, true, [&](Position& after) { after.swap(index, ransom); });
    });
  if (found) return found;
  if (position.opened) position.swap_all();
  Faces held = position.rack.held;
  position.each_chain(5, [&](int index, Faces chain, int last) {
    if (last == tile)
      consider(chain & held, count(chain & ~held), true, true, [&](Position& after) {
        EACH (cell, chain) after.add(index, cell, !(held & bit(cell)));
      });
  });
  auto lay = [&](Meld meld) {
    return [=](Position& after) { after.melds.push(meld), after.rack = after_laying(after.rack, meld); };
  };
  if (position.may_lay_melds())
    for (auto& whole : WHOLE_MELDS) {
      if (!(whole.real & bit(tile))) continue;
      Meld meld{whole.span, whole.real & held, whole.kind, uint8_t(count(whole.real & ~held))};
      if (position.opened) {
        if (meld.size() == 3) consider(meld.real, meld.okeys, true, false, lay(meld));
      } else if (meld.okeys <= rack.okeys && !found) {
        Layout layout = best_melds(rack.less(meld.real, meld.okeys), BY_POINTS, true);
        layout.melds.push(meld);
        if (layout.points + meld.points() >= position.bar && layout.loose.size())
          found = position, found->lay(layout.melds);
      }
    }
  int okeys = position.rack.copies(tile) < 2;
  if (position.pairs_are_open && position.rack.size() > 2)
    consider(bit(tile), okeys, true, true, [&](Position& after) {
      if (after.rack.copies(tile) + okeys >= 2) lay({bit(tile), bit(tile), PAIR, uint8_t(okeys)})(after);
    });
  return found;
}

inline Rack loose_tiles(const Position& position, Rack rack) {
  Rack unpaired = best_pairs(rack, false).loose;
  if (!position.may_lay_melds()) return unpaired;
  Layout layout = best_melds(rack);
  bool chases_pairs = !position.opened && rack.pairs() >= position.pairs_bar - 1;
  return chases_pairs && layout.points < 0.8 * position.bar ? unpaired : layout.loose;
}

inline int nearness(int cell, int other) {
  int low = number(std::min(cell, other)), high = number(std::max(cell, other));
  if (cell % 4 != other % 4) return low == high ? 3 : 0;
  if (high - low == 1) return low == 1 || high == 13 ? 2 : 3;
  return high - low == 2 ? 2 : 0;
}

inline int least_connected(const Position& position, uint64_t luck) {
  Rack rack = position.rack, loose = loose_tiles(position, rack);
  Faces costly = is_101() ? position.melds.vacancies() : 0, choices = rack.held;
  for (Faces wanted : {~costly, loose.held})
    if (choices & wanted) choices &= wanted;
  std::tuple<int, int, int, uint64_t, int> least{99, 0, 0, 0, OKEY};
  EACH (cell, choices) {
    int to_loose = 0, to_all = 0;
    EACH (other, rack.held)
      to_all += nearness(cell, other), to_loose += nearness(cell, other) * (loose.held >> other & 1);
    if (loose.twins & bit(cell)) to_loose /= 2;
    least = std::min(least, {to_loose, position.opened ? -number(cell) : number(cell), to_all,
                             luck * (2 * cell + 1), cell});
  }
  return std::get<4>(least);
}

inline bool table_move(Position& position) {
  if (position.opened) position.swap_all();
  if (position.may_lay_melds() && (position.opened || most_points(position.rack) >= position.bar))
    if (Layout layout = best_melds(position.rack, BY_POINTS, true);
        layout.points >= (position.opened ? 1 : position.bar))
      return position.lay(layout.melds), true;
  if (position.opened && position.add_any(false)) return true;
  if (position.may_lay_pairs())
    if (Layout layout = best_pairs(position.rack, true);
        layout.melds.size >= (position.opened ? 1 : position.pairs_bar))
      return position.lay(layout.melds), true;
  return position.opened && position.add_any(true);
}

inline void play_turn(Hand& hand) {
  Position position = hand.position();
  if (!hand.drawn) {
    int tile = hand.on_offer();
    Rack before = position.rack, after = position.rack = before.with(tile);
    auto used = tile == OKEY ? std::nullopt : use(position, tile);
    bool takes = used || (!is_101() && (tile == OKEY || hand.closed_finish(after)));
    if (!takes && !is_101() && !position.opened) {
      int loose = loose_tiles(position, after).size();
      takes = loose && loose <= loose_tiles(position, before).size();
    }
    takes ? hand.take() : hand.draw();
    position = used && is_101() ? *used : hand.position();
  }
  if (int times = hand.closed_finish(position.rack)) return hand.score(times);
  while (table_move(position)) {
  }
  hand.end_turn(position, least_connected(position, Rack{bit(hand.indicator), bit(hand.discards)}.hash()));
}

}  // namespace medium
