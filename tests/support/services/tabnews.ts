import { randomBytes } from 'node:crypto';
import { iso, MINUTE, SECOND, systemClock } from '../../../core/io/clock.ts';
import { type Answer, type Call, pageOf, standIn } from './stand-in.ts';

const LOGIN = { email: 'writer@example.com', password: 'tabnews-password' };

interface Content {
  slug: string;
  title: string;
  body: string;
  status: 'draft' | 'published' | 'deleted' | 'firewall';
  createdAt: number;
  [field: string]: unknown;
}

export async function tabnewsStandIn(clock = systemClock) {
  const contents: Content[] = [];
  const sessions = new Set<string>();

  const error = (status_code: number, error_location_code: string): Answer => [
    status_code,
    { name: 'Error', message: 'Não foi possível executar esta operação.', status_code, error_location_code },
  ];
  const shown = () => contents.filter(({ status }) => status === 'published');
  const isValid = ({ title, body, slug }: Content) =>
    title && title.length <= 255 && body && body.length <= 20_000 && /^[a-z\d]+(-[a-z\d]+)*$/.test(slug);

  const signedIn = (route: (call: Call) => Answer) => (call: Call) => {
    const token = /session_id=(\w+)/.exec(call.headers.cookie ?? '')?.[1];
    if (!token) return error(403, 'MODEL:AUTHORIZATION:CAN_REQUEST:FEATURE_NOT_FOUND');
    return sessions.has(token) ? route(call) : error(401, 'MODEL:SESSION:NOT_FOUND');
  };

  function add(fields: Partial<Content> = {}): Content {
    const blank = { slug: `older-${contents.length}`, title: 'Older', body: 'Older', createdAt: 0 };
    const content: Content = { ...blank, status: 'published', ...fields };
    contents.push(Object.assign(content, { owner_username: 'writer', published_at: iso(clock.now()) }));
    return content;
  }

  function create({ json }: Call): Answer {
    if (!isValid(json)) return error(400, 'MODEL:VALIDATOR:FINAL_SCHEMA');
    const since = (time: number) => contents.filter(({ createdAt }) => clock.now() - createdAt < time);
    if (since(5 * SECOND).length >= 2) {
      for (const content of since(10 * MINUTE)) content.status = 'firewall';
      return error(429, 'FIREWALL');
    }
    const slug = json.slug.slice(0, 160);
    if (contents.some((it) => it.slug === slug && it.status !== 'deleted'))
      return error(400, 'MODEL:CONTENT:CHECK_FOR_CONTENT_UNIQUENESS:ALREADY_EXISTS');
    return [201, add({ status: 'draft', ...json, slug, createdAt: clock.now() })];
  }

  const service = await standIn({
    clock,
    refusal: ({ path }) => (path.includes('/contents') ? error(400, 'MODEL:VALIDATOR:FINAL_SCHEMA') : undefined),
    rateLimit: () => error(429, 'FIREWALL'),
    expired: () => error(401, 'CONTROLLER:SESSIONS:POST_HANDLER:DATA_MISMATCH'),
    routes: {
      'POST /api/v1/sessions': ({ json }) => {
        if (json.password.length < 8) return error(400, 'MODEL:VALIDATOR:FINAL_SCHEMA');
        if (json.email !== LOGIN.email || json.password !== LOGIN.password) return error(401, 'DATA_MISMATCH');
        const token = randomBytes(48).toString('hex');
        sessions.add(token);
        return [201, { token }];
      },
      'GET /api/v1/user': signedIn(() => [200, { username: 'writer' }]),
      'POST /api/v1/contents': signedIn(create),
      'GET /api/v1/contents/writer': ({ query }) => {
        const rows = pageOf(shown().toReversed(), query, 30, 100).map(({ body: _, ...row }) => row);
        return [200, rows, { 'x-pagination-total-rows': String(shown().length) }];
      },
      'GET /api/v1/contents/writer/([\\w-]+)': ({ params: [slug] }) => {
        const content = shown().find((it) => it.slug === slug);
        return content ? [200, content] : error(404, 'SLUG_NOT_FOUND');
      },
      'PATCH /api/v1/contents/writer/([\\w-]+)': signedIn(({ params: [slug], json }) => {
        const content = shown().find((it) => it.slug === slug);
        if (!content) return error(404, 'SLUG_NOT_FOUND');
        if (!isValid({ ...content, ...json }) || json.status === 'draft') return error(400, 'MODEL:VALIDATOR');
        return [200, Object.assign(content, json)];
      }),
    },
  });

  return {
    ...service,
    settings: { type: 'tabnews', base_url: `${service.url}/api/v1`, ...LOGIN },
    contents,
    sessions,
    add,
    copies: () => shown().map(({ body, slug }) => ({ text: body, url: `${service.url}/writer/${slug}` })),
  };
}
