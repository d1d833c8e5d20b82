/** Every screen. Each loads when it is first visited, with the catalogue sections named here. */
import type { ComponentType } from "preact";

export interface Route {
  /** Each `:name` reaches the screen as a prop. */
  pattern: string;
  words: string[];
  load: () => Promise<ComponentType<never>>;
}

function route<Props>(
  pattern: string,
  words: string[],
  load: () => Promise<ComponentType<Props>>,
): Route {
  return { pattern, words, load: load as Route["load"] };
}

const STUDY = ["study", "coach", "clock"];
const COLLECTIONS = [...STUDY, "collections", "pdn"];
const PUZZLES = ["puzzles", "coach", "learn"];
const lesson = async () => (await import("../screens/learn/LessonPage")).LessonPage;
const review = async () => (await import("../screens/review/ReviewPage")).ReviewPage;

export const ROUTES: Route[] = [
  route("/", ["lobby"], async () => (await import("../screens/lobby/Lobby")).Lobby),
  route("/new/:game", ["lobby"], async () => (await import("../screens/lobby/NewGame")).NewGame),
  route("/t/:id", ["seat"], async () => (await import("../screens/table/TablePage")).TablePage),
  route("/t/:table/review", STUDY, review),
  route("/r/:id", STUDY, review),
  route("/me", ["me"], async () => (await import("../screens/me/MePage")).MePage),
  route(
    "/history",
    STUDY,
    async () => (await import("../screens/history/HistoryPage")).HistoryPage,
  ),
  route(
    "/analysis",
    COLLECTIONS,
    async () => (await import("../screens/analysis/AnalysisPage")).AnalysisPage,
  ),
  route(
    "/problem",
    STUDY,
    async () => (await import("../screens/analysis/ProblemPage")).ProblemPage,
  ),
  route(
    "/collections",
    COLLECTIONS,
    async () => (await import("../screens/collections/CollectionsPage")).CollectionsPage,
  ),
  route(
    "/collections/:id",
    COLLECTIONS,
    async () => (await import("../screens/collections/CollectionPage")).CollectionPage,
  ),
  route(
    "/puzzles",
    ["puzzles"],
    async () => (await import("../screens/puzzles/PuzzlesPage")).PuzzlesPage,
  ),
  route(
    "/puzzles/:id",
    PUZZLES,
    async () => (await import("../screens/puzzles/PuzzlePage")).PuzzlePage,
  ),
  route(
    "/learn/:game",
    ["learn"],
    async () => (await import("../screens/learn/LearnPage")).LearnPage,
  ),
  route("/learn/:game/lesson", ["learn"], lesson),
  route("/learn/:game/lesson/:topic", ["learn"], lesson),
  route(
    "/planilla",
    ["planilla"],
    async () => (await import("../screens/planilla/NewPlanilla")).NewPlanilla,
  ),
  route(
    "/p/:id",
    ["planilla"],
    async () => (await import("../screens/planilla/PlanillaPage")).PlanillaPage,
  ),
  route(
    "/parlour",
    ["parlour", "database"],
    async () => (await import("../screens/parlour/ParlourPage")).ParlourPage,
  ),
  route(
    "/club/:id/new-tournament",
    ["tournament", "export", "lobby", "new_game"],
    async () => (await import("../screens/tournament/NewTournament")).NewTournament,
  ),
  route(
    "/tournament/:id",
    ["tournament", "export"],
    async () => (await import("../screens/tournament/TournamentPage")).TournamentPage,
  ),
  route(
    "/sign-up/:id",
    ["tournament", "club"],
    async () => (await import("../screens/tournament/SignUpPage")).SignUpPage,
  ),
  route(
    "/public/:code",
    ["tournament", "export", "club"],
    async () => (await import("../screens/tournament/PublicPage")).PublicPage,
  ),
  route("/clubs/new", ["club"], async () => (await import("../screens/club/NewClub")).NewClub),
  route(
    "/club/:id",
    ["club", "tournament"],
    async () => (await import("../screens/club/ClubPage")).ClubPage,
  ),
  route(
    "/club/:id/join",
    ["club"],
    async () => (await import("../screens/club/JoinPage")).JoinPage,
  ),
  route(
    "/club/:id/manage",
    ["club", "lobby", "new_game"],
    async () => (await import("../screens/club/ManagePage")).ManagePage,
  ),
  route("/tv", ["tv", "tournament"], async () => (await import("../screens/tv/TvPage")).TvPage),
];
