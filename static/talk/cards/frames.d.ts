/** The frames of a player's card in docs/protocol.md, for the type checker. */
export type TreatKind = "tea" | "coffee" | "simit";

export interface Card {
  type: "card";
  seat: number;
  bot: boolean;
  career: { level: number; hands: number; matches: number; wins: number; profile: string } | null;
  friendship: "stranger" | "asked" | "asking" | "friend" | "blocked" | null;
  treats: {
    price: number;
    choices: { treat: TreatKind; text: string }[];
    sent: TreatKind | null;
    notice: string | null;
  } | null;
}

export interface Standing {
  seat: number;
  treat: TreatKind;
  hand: number;
}

export type News =
  | { type: "treat"; treat: TreatKind; giver: string; recipient: string; for_you: boolean }
  | { type: "friendship"; name: string; accepted: boolean };

export type CardRequest =
  | { type: "card" | "befriend"; seat: number }
  | { type: "treat"; seat: number; treat: TreatKind; price: number };
