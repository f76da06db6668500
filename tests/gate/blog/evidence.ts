/** What an engineering blog is written from: release notes, a feed item, the operator's notes and a metric. */
export const EVIDENCE = [
  {
    title: 'Quillbase v3.2.0',
    url: 'https://github.com/quillbase/quillbase/releases/tag/v3.2.0',
    date: '2026-03-10T14:30:00Z',
    text: `## What's changed

- **Cold start** dropped from 840ms to 210ms ([#1482](https://github.com/quillbase/quillbase/pull/1482)) by @mkato
- Peak memory is down **38%**, from \`512 MB\` to \`317 MB\`
- The default \`pool_size\` is now 16 (was 8)
- Requires Node.js >= 20.11 and PostgreSQL 15+
- Fixed 27 bugs, including CVE-2026-1234 and a crash on HTTP 429 responses
- Rust bindings no longer fail with error[E0308]

> We [rewrote the planner](https://quillbase.dev/planner) so that **every query** is compiled _once_ and cached.

| Benchmark | v3.1 | v3.2 |
|---|---|---|
| Reads per second | 12,400 | 18,900 |
| Writes per second | 3,100 | 4,650 |
| p99 latency | 48 ms | 31 ms |

Support for 2.x ends on 2026-09-30. Thanks to our 64 contributors!`,
  },
  {
    title: 'Lumen Cloud raises $45M and cuts prices',
    url: 'https://news.example.com/lumen-cloud',
    date: '2026-02-17',
    text: `Lumen Cloud has raised $45 million in a Series B led by Northgate Capital. The company has more than 12,000 customers and 180 employees.
The Team plan now costs $29 per month, down from $39. The Business plan costs $99 per month. Storage is $0.02 per GB.
"We want the database to be the least interesting part of your stack," said Maria Okafor, the chief executive.
In a survey of 1,250 developers, 62% said they use managed databases and 23% run their own. Migrations take 2 to 4 hours.`,
  },
  {
    title: 'Notes on the March outage',
    text: `# Outage on 3 March 2026

* 09:12 UTC: alerts fired. We rolled back at 09:59 UTC.
* The outage lasted **47 minutes** and affected 1,873 requests, under 2% of traffic.
* We run 6 replicas across 3 regions. After the fix, the error rate fell from 4.2% to 0.3%.
* CI builds went from 14 min to 5 min. The monthly bill went from $8,200 to $6,150.
* Test suite: 2,340 tests, coverage 87.4%.`,
  },
  { title: 'Blog metrics', text: 'views: 15230\nsubscribers: 412\nclick_rate: 0.034', metric: true },
  {
    title: 'サクラDB 2.0 を公開',
    url: 'https://example.jp/sakura',
    text: `株式会社ミナトは2025年11月4日、サクラDB 2.0を公開した。導入企業は320社、利用者は4万8000人に達した。料金は月額1,980円で、処理時間は従来の12秒から3秒に短縮された。
開発責任者の田中氏は「運用の手間をなくすことが目標だ」と述べた。障害の件数は前年比30%減となった。`,
  },
  {
    title: 'Pagora lança API de pagamentos',
    text: `A Pagora lançou em 12 de janeiro de 2026 a sua nova API. A empresa processa 2,4 milhões de transações por dia e tem 1.350 clientes.
O plano básico custa R$ 149,90 por mês e o plano avançado custa R$ 499. A latência caiu de 320 ms para 80 ms. "A migração foi mais simples do que esperávamos", disse Carla Nunes.`,
  },
  {
    title: 'Nubeo abre una región en Madrid',
    text: `Nubeo abrió el 20 de abril de 2026 una región en Madrid, con una inversión de 75 millones de euros. La empresa tiene 540 empleados y 8.200 clientes.
Los ingresos crecieron un 18% y los costes un 7%. «La latencia ya no es una excusa para nadie», dijo Javier Soto.`,
  },
];
