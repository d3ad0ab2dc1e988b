import type { Candidate, Finds, MusicPlan, Track } from '@baton/state-contracts/music';
import type { Library } from '../catalogue/track-index.js';
import { judge, MAX_PER_ARTIST, merit } from '../ranking/judge.js';
import { type PlanFilter, planFilter } from '../ranking/plan-filter.js';
import type { Taste } from '../ranking/taste.js';
import type { Services } from './services.js';

/** All that a search works from. */
export interface Search {
  readonly plan: MusicPlan;
  /** How many candidates to look for. */
  readonly target: number;
  /** The ids of the tracks recently shown. */
  readonly shown: ReadonlySet<string>;
  readonly taste: Taste;
  readonly library: Library;
  readonly services: Services;
  /** Varies a surprise from one request to the next. */
  readonly seed: number;
}

interface Entry {
  readonly track: Track;
  readonly relevance: number;
  readonly merit: number;
  readonly why: string | undefined;
}

/** Gathers candidates. Shown tracks are turned away at the door, so no later cut can spend a place on one. */
export class CandidatePool {
  readonly filter: PlanFilter;
  readonly #entries = new Map<string, Entry>();

  /** Tracks that could only be chosen in place of a better one by the same artist. They are cut first. */
  readonly #reserves = new Set<Entry>();

  constructor(private readonly search: Search) {
    this.filter = planFilter(search.plan);
  }

  get isFull(): boolean {
    return this.#entries.size - this.#reserves.size >= this.search.target;
  }

  /** Adds the tracks that are new and meet the plan; with `oneArtist`, only the best three. `rate` gives relevance. */
  offer(
    tracks: readonly Track[],
    rate: (track: Track, fit: number) => number,
    { why, oneArtist }: { why?: string; oneArtist?: boolean } = {},
  ): void {
    const { plan, shown, taste } = this.search;
    const entries: Entry[] = [];
    for (const track of tracks) {
      if (!this.filter.meets(track) || this.#entries.has(track.id)) continue;
      if (shown.has(track.id) && !plan.repeats) continue;
      if (taste.rejects(track) || this.filter.excludes(track)) continue;
      const relevance = Math.max(0, Math.min(1, rate(track, this.filter.fit(track))));
      entries.push({ track, relevance, why, merit: merit(track, relevance, plan, taste) });
    }
    if (oneArtist && entries.length > MAX_PER_ARTIST) {
      entries.sort(byMerit).length = MAX_PER_ARTIST + 1;
      this.#reserves.add(entries[MAX_PER_ARTIST] as Entry);
    }
    for (const entry of entries)
      if (!this.#entries.has(entry.track.id)) this.#entries.set(entry.track.id, entry);
  }

  /** Cuts to the target, and passes on only as many as the judge could use. */
  finds(): Finds {
    const { plan, target, taste, services } = this.search;
    const reserve = (entry: Entry): number => Number(this.#reserves.has(entry));
    const kept = [...this.#entries.values()]
      .sort((a, b) => reserve(a) - reserve(b) || byMerit(a, b))
      .slice(0, target);
    const candidates = kept.map(
      ({ track, relevance, why }): Candidate => ({ track, relevance, why: why ? [why] : [] }),
    );
    const shortlist = judge(candidates, plan.count + SPARE, plan, taste).map(({ candidate }) => ({
      ...candidate,
      why: [...candidate.why, ...this.filter.why(candidate.track)],
    }));
    return { found: kept.length, shortlist, failures: services.failures };
  }
}

/** Room for what the other search also found, or what the limit per artist then removes. */
const SPARE = 4;

const byMerit = (a: Entry, b: Entry): number => b.merit - a.merit;
