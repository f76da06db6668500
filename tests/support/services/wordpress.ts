import { iso, SECOND, systemClock } from '../../../core/io/clock.ts';
import { type Answer, pageOf, standIn } from './stand-in.ts';

const LOGIN = { username: 'writer', password: 'abcd EFGH 1234 ijkl MNOP 5678' };

interface Post {
  id: number;
  slug: string;
  title: string;
  content: string;
  status: string;
  tags: number[];
  comments: number;
}

/** Posts and tags. The media library is tested against the real server alone. */
export async function wordpressStandIn(clock = systemClock) {
  const posts: Post[] = [];
  const tags: string[] = [];

  const error = (status: number, code: string, data = {}): Answer => [
    status,
    { code, message: code, data: { status, ...data } },
  ];
  const link = ({ id, slug, status }: Post) =>
    `https://blog.example.com/${status === 'publish' ? `${slug}/` : `?p=${id}`}`;
  const view = (post: Post) => ({
    ...post,
    link: link(post),
    title: { raw: post.title, rendered: post.title },
    content: { raw: post.content, rendered: post.content },
    date_gmt: iso(clock.now()).slice(0, 19),
  });

  function add(fields: Partial<Post> = {}): Post {
    const blank = { slug: 'older', title: 'Older', content: '', status: 'publish', tags: [], comments: 0 };
    const post = { ...blank, ...fields, id: posts.length + 1 };
    if (posts.some(({ slug }) => slug === post.slug)) post.slug += `-${post.id}`;
    posts.push(post);
    return post;
  }

  function withPost(id: unknown, act: (post: Post) => Answer): Answer {
    const post = posts.find((it) => it.id === Number(id));
    return post ? act(post) : error(404, 'rest_post_invalid_id');
  }

  const service = await standIn({
    clock,
    pathOf: (url) => url.searchParams.get('rest_route')?.replace(/^\/wp\/v2/, '') ?? '',
    refusal: () => error(400, 'rest_invalid_param'),
    rateLimit: (wait) => [429, '<title>Too Many Requests</title>', { 'retry-after': String(wait / SECOND) }],
    expired: () => error(401, 'rest_cannot_create'),
    guard({ headers, json }) {
      if (headers.authorization !== `Basic ${btoa(`${LOGIN.username}:${LOGIN.password}`)}`)
        return error(401, 'rest_cannot_create');
      return json?.id || json?.tags?.some((id: number) => !tags[id - 1]) ? error(400, 'rest_invalid_param') : undefined;
    },
    routes: {
      'GET /users/me': () => [200, { capabilities: { publish_posts: true } }],
      'POST /tags': ({ json: { name } }) => {
        const term_id = tags.findIndex((tag) => tag.toLowerCase() === name.toLowerCase()) + 1;
        return term_id ? error(400, 'term_exists', { term_id }) : [201, { id: tags.push(name) }];
      },
      'POST /posts': ({ json }) =>
        json.title || json.content ? [201, view(add({ status: 'draft', ...json }))] : error(400, 'empty_content'),
      'POST /posts/(\\d+)': ({ params: [id], json }) => withPost(id, (post) => [200, view(Object.assign(post, json))]),
      'GET /posts/(\\d+)': ({ params: [id] }) => withPost(id, (post) => [200, view(post)]),
      'GET /posts': ({ query }) => {
        const [status, search] = [query.get('status') ?? 'publish', query.get('search') ?? ''];
        const included = posts.filter(({ id }) => query.get('include')?.split(',').includes(String(id)) ?? true);
        const listed = included.filter((post) => (status === 'any' ? post.status !== 'trash' : post.status === status));
        const rows = listed.filter(({ title, content }) => (title + content).includes(search)).toReversed();
        const page = pageOf(rows, query, 10, 100);
        return rows.length > 0 && page.length === 0
          ? error(400, 'rest_post_invalid_page_number')
          : [200, page.map(view)];
      },
      'GET /comments': ({ query }) =>
        withPost(query.get('post'), ({ comments }) => [200, [], { 'x-wp-total': String(comments) }]),
    },
  });

  return {
    ...service,
    settings: { type: 'wordpress', base_url: service.url, ...LOGIN },
    posts,
    tags,
    add,
    copies: () => posts.filter((it) => it.status === 'publish').map((it) => ({ text: it.content, url: link(it) })),
  };
}
