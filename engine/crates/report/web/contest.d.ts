// The data that the engine embeds in a contest's page: see report/contest/page.rs.

interface ContestEntry {
  rank: number;
  name: string;
  row: number;
  allocation: number[];
  wins: number;
  ties: number;
  losses: number;
  score: number;
  mean_points: number;
}

interface ContestData {
  values: number[];
  units: number;
  allows_short: boolean;
  keeps_last: boolean;
  ranked_by: "score" | "wins" | "points";
  /** One sentence on how a game is scored. */
  scoring: string;
  /** Best first. */
  standings: ContestEntry[];
  left_out: { row: number; name: string; reason: string }[];
}
