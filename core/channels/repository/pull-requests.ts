import * as z from 'zod';
import { baseUrl, secret } from '../../config/values.ts';
import type { Clock } from '../../io/clock.ts';
import { Failure } from '../../io/failure.ts';
import { githubHeaders, githubRefusal } from '../../io/github.ts';
import { isSuccess, NoAnswer, type Reply, replyJson, request } from '../../io/http.ts';

export const pullRequestSettings = z.strictObject({
  token: secret.describe('A GitHub token that may write pull requests. Pushing uses the credentials of repo.'),
  repository: z
    .string()
    .regex(/^[\w.-]+\/[\w.-]+$/, 'expected owner/name')
    .optional()
    .describe('The repository on GitHub, as owner/name. Default: the end of repo.'),
  base_url: baseUrl.default('https://api.github.com').describe("The root of GitHub's API."),
});

const PullRequest = z.object({
  number: z.int(),
  html_url: z.string(),
  state: z.enum(['open', 'closed']),
  merged_at: z.string().nullish(),
});
export type PullRequest = z.infer<typeof PullRequest>;

/** One repository's pull requests on GitHub. Each is known by its branch, for which GitHub allows one open at a time. */
export class PullRequests {
  readonly #settings: z.output<typeof pullRequestSettings>;
  readonly #repository: string;
  readonly #clock: Clock;

  constructor(settings: z.output<typeof pullRequestSettings>, repo: string, clock: Clock) {
    const path = repo.replace(/(\.git)?\/*$/, '').split(/[/:]/);
    this.#settings = settings;
    this.#repository = settings.repository ?? path.slice(-2).join('/');
    this.#clock = clock;
  }

  /** The newest from this branch, whatever its state. */
  async find(branch: string): Promise<PullRequest | undefined> {
    const query = new URLSearchParams({ head: `${this.#repository.split('/')[0]}:${branch}`, state: 'all' });
    return this.#read(await this.#send(`/pulls?${query}`), z.array(PullRequest))[0];
  }

  async get(number: number): Promise<PullRequest> {
    return this.#read(await this.#send(`/pulls/${number}`), PullRequest);
  }

  async open(proposal: { title: string; body: string; head: string; base: string }): Promise<PullRequest> {
    try {
      const reply = await this.#send('/pulls', 'POST', proposal);
      const exists = reply.status === 422 && reply.body.includes('already exists');
      if (exists) throw new Failure('transient', `GitHub already has a pull request from ${proposal.head}.`);
      return this.#read(reply, PullRequest);
    } catch (error) {
      const unsure = error instanceof NoAnswer ? error.sent : error instanceof Failure && error.class === 'transient';
      throw unsure && error instanceof Failure ? error.as('unknown-outcome') : error;
    }
  }

  async close(number: number): Promise<void> {
    this.#read(await this.#send(`/pulls/${number}`, 'PATCH', { state: 'closed' }), PullRequest);
  }

  async check(): Promise<string> {
    this.#read(await this.#send('/pulls?per_page=1'), z.array(PullRequest));
    return `The token can read the pull requests of ${this.#repository}.`;
  }

  #send(path: string, method = 'GET', json?: object): Promise<Reply> {
    const address = `${this.#settings.base_url}/repos/${this.#repository}${path}`;
    return request(address, { method, headers: githubHeaders(this.#settings.token), json, redirects: true });
  }

  #read<Schema extends z.ZodType>(reply: Reply, schema: Schema): z.output<Schema> {
    if (isSuccess(reply)) return replyJson(reply, schema);
    throw githubRefusal(reply, `Pull requests of ${this.#repository}`, this.#clock, {
      missing: 'Check pull_request.repository, and that the token can see that repository.',
    });
  }
}
