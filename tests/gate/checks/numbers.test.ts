import { describe, expect, test } from 'vitest';
import { blocks, check, rows } from '../checking.ts';

const holds = (table: string) =>
  test.each(rows(table))('$draft', ({ language, evidence, draft, blocked }) => {
    expect(blocks(draft, evidence, language)).toEqual(blocked.map((text) => `number: ${text}`));
  });

describe('a value in another spelling or language', () => {
  holds(`
    pt | The fee was 1,234.5 in all. | A taxa foi de 1.234,5 no total.
    pt | The fee was 1,234 in all. | A taxa foi de 1,234 no total. | 1,234
    en | A taxa foi de 1.234 no total. | The fee was 1,234.
    en | A taxa foi de 1.234 no total. | The fee was 1.234. | 1.234
    pt | The video had 60,100 views. | O vídeo teve 60,1k visualizações.
    pt | The video had 60,100 views. | O vídeo teve 61,1k visualizações. | 61,1k
    pt | The round raised 2.5 billion. | A rodada captou 2,5 bilhões.
    pt | The round raised 2.5 billion. | A rodada captou 2,5 milhões. | 2,5 milhões
    pt | The site has 1,200,000 users. | O site tem 1 milhão e 200 mil usuários.
    pt | São 36% dos casos. | São trinta e sete por cento dos casos. | trinta e sete por cento
    es | The round raised 2.5 billion. | La ronda recaudó 2.500 millones.
    es | The round raised 2.5 billion. | La ronda recaudó dos mil quinientos millones.
    es | The round raised 2.5 billion. | La ronda recaudó 2,5 billones. | 2,5 billones
    es | The town has 500,000 people. | La ciudad tiene medio millón de habitantes.
    es | El equipo tiene 35 personas. | El equipo tiene treinta y seis personas. | treinta y seis
    es-MX | The fee was 1,234.50 in all. | La tarifa fue de 1,234.50 en total.
    de | The fee was 1,234 in all. | Die Gebühr betrug 1.234 insgesamt.
    fr | The fee was 1,234.5 in all. | Les frais sont de 1 234,6 au total. | 1 234,6
    ja | The site has 30,000 users. | 利用者は3万人です。
    ja | The site has 30,000 users. | 利用者は三万人です。
    ja | The site has 30,000 users. | 利用者は３０万人です。 | ３０万
    ja | About 30% of the jobs failed. | ジョブの3割が失敗した。
    ja | About 30% of the jobs failed. | ジョブの四割が失敗した。 | 四割
    ja | 打率は35%だった。 | 打率は3割5分だった。
    ja | 売上は1億2000万円だった。 | 売上は1.2億円だった。
    ja | 売上は1億2000万円だった。 | 売上は12億円だった。 | 12億円
    en | 利用者は12万人に達した。 | It reached 120k users.
    en | It has 1,500,000 users. | It has one and a half million users.
    pt | min 60 s, max 1800 s | O prazo fica entre um minuto e meia hora.
    pt | levou 60 s | Levou um minuto e meio. | um minuto e meio
    es | el 75% del lampante | Son tres cuartas partes del lampante.
    es | el 40% del lampante | Son tres cuartas partes del lampante. | tres cuartas partes
    en | It took 90 minutes. | It took 1.5 hours.
    en | It took half an hour, over a year. | It took 30 minutes, over 12 months.
    en | The free trial lasts two weeks. | The free trial lasts one week. | one week
    en | It took 1 hour and 30 minutes. | It took 90 minutes.
    ja | It took 90 minutes. | 1時間40分かかった。 | 1時間40分
    en | It has 24 nodes. | It has two dozen nodes.
    en | It has 42 nodes. | It has &#52;3 nodes. | &#52;3
    en | It has 1200 nodes. | It has 120 nodes. | 120
    en | month,views,likes⏎March,120,300 | The post had 300 likes.
  `);
});

describe('a length of time with its parts run together', () => {
  holds(`
    en | The outage lasted 95 minutes. | The outage lasted 1h35m.
    en | The outage lasted 95 minutes. | The outage lasted 1h45m. | 1h45m
    en | The build took 3m20s. | The build took 200 seconds.
    en | The build took 3m20s. | The build took 3 minutes 20 seconds.
    en | The build took 3m20s. | The build took over 3 minutes.
    en | The build took 3m20s. | The build took 3m40s. | 3m40s
    en | The build took 3m20s. | The build took 20m3s. | 20m3s
    en | The build took 3m 20s. | The build took 3m20s.
    en | The job ran for 1h2m3.5s. | The job ran for 1h2m3.5s.
    en | The job ran for 1h2m3.5s. | The job ran for 62 minutes.
    en | Builds went from 3m20s to 1m40s. | Build time fell 30%. | 30%
    pt | It stopped at 14:05 and was back at 15:40. | A falha durou 1h55 [E1]. | 1h55
    pt | A migração levou 150 minutos. | A migração levou 2h30min.
    pt | A migração levou 2h30. | A migração levou 150 minutos.
    pt | A migração levou 148 minutos. | A migração levou quase 2h30.
    pt | Tempo total da migração: 2h30. | A migração levou 2h30.
    pt | A migração levou 2h30. | Foram 2h30 de migração.
    pt | It lasted until 3:40 pm. | Durou até 15h40.
  `);
});

describe('units and signs', () => {
  holds(`
    en | The plan costs $20. | The plan costs €20. | €20
    en | The plan costs $20. | The plan costs 20 dollars.
    pt | The plan costs $20. | O plano custa R$ 20. | R$ 20
    pt | The plan costs $20. | O plano custa US$ 20.
    ja | The plan costs $20. | 料金は20円です。 | 20円
    en | The deal is worth $5m. | The deal is worth $5 million.
    en | Latency is 250 ms. | Latency is 250 seconds. | 250 seconds
    en | Latency is 250 ms. | Latency is 0.25 s.
    en | The file is 512 MB. | The file is 512 GB. | 512 GB
    en | The route is 10 miles long. | The route is about 16 km long.
    en | Bake it at 350°F. | Bake it at 175°C.
    en | Bake it at 350°F. | Bake it at 350°C. | 350°C
    en | The survey reached 50 teams. | The survey reached 50% of teams. | 50%
    en | The rate rose 5 percentage points. | The rate rose 5%. | 5%
    ja | 参加したのは30社だった。 | 参加したのは30人だった。 | 30
    en | The low was -5 last night. | The low was 5 last night. | 5
    en | The change in sales was -5%. | Sales fell 5%.
    en | Sales rose 5% in the year. | Sales fell 5% in the year. | 5%
    pt | Sales rose 5% in the year. | As vendas caíram 5% no ano. | 5%
    ja | 売上は前年比5%増だった。 | 売上は前年比5%減だった。 | 5%
    en | Plans:⏎1. Basic is cheap.⏎2. Pro is not. | It has a two-year term. | two-year
    en | They run GPT-4 in production. | They run 4 servers in production. | 4
  `);
});

describe('rounding, bounds and ranges', () => {
  holds(`
    en | It has 1,234 users. | It has about 1,200 users.
    en | It has 1,234 users. | It has 1.2k users.
    en | It has 1,234 users. | It has about 1,300 users. | 1,300
    en | It has 48 users. | It has 50 users. | 50
    en | It has 48 users. | It has nearly 50 users.
    en | It has 52 users. | It has nearly 50 users. | 50
    en | Uptime was 12.4% higher. | Uptime was 12% higher.
    en | Uptime was 12% higher. | Uptime was 12.4% higher. | 12.4%
    en | It sold 1.4 million copies. | It sold 1 million copies. | 1 million
    en | It has 1,234 users. | It has over 1,000 users.
    en | It has 1,234 users. | It has under 1,000 users. | 1,000
    en | It has 980 users. | It has more than 1,000 users. | 1,000
    en | It has 980 users. | It has 1,000+ users. | 1,000
    en | It has under 500 users. | It has over 500 users. | 500
    en | It has 500 users. | It has more than 500 users. | 500
    en | It has 5,000 users. | It has more than 100 servers. | 100
    en | The storm closed 147 schools on the coast. | Nearly 150 were shut, local officials and teachers report.
    en | It has 500 users. | It has at least 500 users.
    en | The work took 3 years. | The work was done over 3 years.
    pt | It has more than 500 users. | Tem menos de 500 usuários. | 500
    es | It has fewer than 500 users. | Tiene más de 500 usuarios. | 500
    ja | 利用者は500人以上だ。 | 利用者は500人未満だ。 | 500
    ja | 利用者は31,200人だ。 | 利用者は約3万人だ。
    ja | 利用者は31,200人だ。 | 利用者は3万人を超えた。
    en | It costs $5 million to $6 million. | It costs $5–6 million.
    en | It costs $5 million to $6 million. | It costs $4–6 million. | $4
    en | Savings are 20-30%. | Savings are between 20% and 30%.
    ja | It costs 30,000 to 50,000 yen. | 費用は3〜5万円です。
    pt | Savings are 20-30%. | A economia é de 20 a 40 por cento. | 40 por cento
    en | Of the jobs, 66% passed. | Two-thirds of the jobs passed.
    en | Of the jobs, 40% passed. | Two-thirds of the jobs passed. | Two-thirds
  `);
});

describe('what may not be rounded', () => {
  holds(`
    en | Uptime was 99.95%. | Uptime was 100%. | 100%
    pt | Uptime was 99.95%. | A disponibilidade foi de 100%. | 100%
    en | The pass rate was 0.997. | The pass rate was 100%. | 100%
    en | Uptime was 99.95%. | Uptime was nearly 100%.
    en | Sales grew 100.3%. | Sales grew 100%.
    en | It listens on port 8080. | It listens on port 8000. | 8000
    en | It listens on port 8080. | It listens on port 8080.
    ja | It listens on port 8080. | ポート8000で待ち受ける。 | 8000
    en | It follows RFC 9110. | It follows RFC 9000. | 9000
    en | The fix is in #4127. | The fix is in pull request 4100. | 4100
    en | views:12345 | It had 12,000 views.
    en | We had to port 1,234 tests. | We ported 1,200 tests.
  `);
});

describe('a label of letters and digits', () => {
  holds(`
    en | The p99 latency is 31 ms. | The p95 latency is 31 ms. | p95
    en | The p99 latency is 31 ms. | P95 latency is 31 ms. | P95
    en | Headings use h1. | <h2>Headings</h2>
    en | The P99 latency is 31 ms. | The p99 latency is 31 ms.
    ja | The p99 latency is 31 ms. | p95レイテンシは31ミリ秒です。 | p95
    en | It runs on an m5.large. | It runs on an m6.large. | m6
    en | It is built for arm64. | It is built for arm32. | arm32
    en | We moved from sha1 to SHA-256. | We moved to sha256.
    en | The p99 is slow, but the 95th percentile is fine. | The p95 is fine.
    en | The p99 is slow, but the median is fine. | The p50 is fine.
    en | The site is now translated. | The i18n work is done.
  `);
});

describe('a real value on the wrong thing', () => {
  holds(`
    en | The firm has 12 engineers and 40 customers. | The firm has 40 engineers. | 40
    en | It ships with 14 locales. | It supports 14 languages.
    en | The outage hit 147 people. | In all, 147 complained.
    en | Revenue grew 12% and costs grew 5%. | Revenue grew 5%. | 5%
    en | Revenue grew 12% and costs grew 5%. | Costs grew 5%, while revenue grew 12%.
    en | Revenue grew 12% and costs grew 5%. | Revenue grew 5% and costs grew 12%. | 5% | 12%
    en | Revenue was $4 million. Profit was $1 million. | Profit was $4 million. | $4 million
    en | The basic plan costs $10 and the pro plan costs $25. | The pro plan costs $10. | $10
    en | Redis handled 120 reads. Mongo handled 80 reads. | Redis handled 80 reads. | 80
    en | Sales rose to $5 million from $4 million. | A year ago sales were $4 million.
    pt | A receita cresceu 12% e os custos cresceram 5%. | A receita cresceu 5%. | 5%
    es | La empresa tiene 12 ingenieros y 40 clientes. | La empresa tiene 40 ingenieros. | 40
    ja | 売上は12%、利益は5%伸びた。 | 売上は5%伸びた。 | 5%
    ja | 売上は12%、利益は5%伸びた。 | 利益は5%伸びた。
    en | Store|Reads|Writes⏎Redis|120|300⏎Mongo|80|45 | Redis handled 300 writes.
    en | Store|Reads|Writes⏎Redis|120|300⏎Mongo|80|45 | Redis handled 45 writes. | 45
    en | Redis handled 120 reads and 300 writes. | Store|Reads|Writes⏎-|-|-⏎Redis|120|300
  `);
});

describe('code does no arithmetic, so a worked figure is a question whether it is right or wrong', () => {
  holds(`
    en | Users went from 200 to 250. | Users rose by 25% [E1]. | 25%
    en | Users went from 200 to 250. | Users rose by 30% [E1]. | 30%
    en | Sales went from 100 to 205. | Sales doubled. | doubled
    en | It stopped at 14:05 and was back at 15:40. | The outage lasted 95 minutes [E1]. | 95 minutes
    en | Three boys and two girls play. | Five children play. | Five
    en | We asked 500 teams. 400 teams use flags. | Four in five teams use flags [E1]. | Four in five
    ja | Users went from 200 to 250. | 利用者は25%増えた。[E1] | 25%
    en | It is faster. | It is twice as fast, and tenfold cheaper. | twice | tenfold
  `);

  test('it is open, and gives its sentence', () => {
    expect(check('It grew. Users rose by 25%.', 'Users went from 200 to 250.').findings).toMatchObject([
      { severity: 'CRITICAL', open: true, kind: 'number', text: '25%', sentence: 'Users rose by 25%.' },
    ]);
  });
});

describe('a unit in the heading of a column or the name of a key', () => {
  holds(`
    en | queue,p99_ms,rss_mb⏎Ostrava,21.7,1540 | Ostrava needs about 1.5 GB.
    en | queue,p99_ms,rss_mb⏎Ostrava,21.7,1540 | Ostrava needs 1540 GB. | 1540 GB
    en | queue,p99_ms,rss_mb⏎Ostrava,21.7,1540 | Ostrava takes 21.7 seconds. | 21.7 seconds
    en | Results:⏎⏎queue\trss_mb⏎Ostrava\t1540⏎⏎That is all. | Ostrava needs 1540 GB. | 1540 GB
    en | metric,before,after⏎build_seconds,540,300 | A build took nine minutes.
    en | metric,before,after⏎build_seconds,540,300 | A build took 540 minutes. | 540 minutes
    en | Queue|Memory (MB)⏎-|-⏎Ostrava|1540 | Queue|Memory (GB)⏎-|-⏎Ostrava|1540 | 1540
    en | Queue|Memory (MB)⏎-|-⏎Ostrava|1540 | Queue|Memory⏎-|-⏎Ostrava|1,540
    en | queue,msgs_per_sec⏎Larkmq,184200 | Larkmq moves 184,200 messages a second.
    en | queue,p50_ms,p99_ms⏎Larkmq,1.2,8.9⏎Brindle,0.8,4.1 | Queue|p50 (ms)|p99 (ms)⏎-|-|-⏎Brindle|0.8|8.9 | 8.9
    pt | provedor;carga_s;minutos_fora⏎Hospedix;3,5;47 | A Hospedix ficou 47 horas fora do ar. | 47 horas
    en | queue, rss_mb_p95⏎Ostrava, 1540 | Ostrava needs 1540 GB. | 1540 GB
    en | queue,rss_mb,note⏎Pipit,96,slow, retried⏎Ostrava,1540,ok | Ostrava needs 1540 GB. | 1540 GB
    en | Pass --timeout-ms 500 to it. | It waits 500 seconds. | 500 seconds
    pt | - seg: custo caiu para R$ 12,50 por dia⏎- ter: a fila levou 3,5 horas | A fila levou 3,5 horas.
    pt | - seg: custo caiu para R$ 12,50 por dia⏎- ter: a fila levou 3,5 horas | A fila levou 5 horas. | 5 horas
    en | timeoutMs default 10000 | The timeout is ten seconds.
    en | timeoutMs default 10000 | The timeout is 10000 seconds. | 10000 seconds
    en | flush_seconds = 300; retries = 5 | It flushes every five minutes, and retries 5 times.
    en | {"max_bytes": 8388608} | The limit is 8 GiB. | 8 GiB
  `);
});

describe('what follows from the evidence in other words', () => {
  holds(`
    en | It ran in 2014 and 2015. | It ran in 2014–15.
    en | It ran in 2014 and 2015. | It ran in 2014–17. | 17
    ja | 1994年に始まった。 | 90年代に始まった。
    en | Of the teams, 66% deploy daily. | Two-thirds deploy daily.
    en | Two-thirds deploy daily. | 67% deploy daily.
    en | Of the teams, 62% deploy daily. | Six in ten teams deploy daily.
    en | Of the teams, 62% deploy daily. | Nine in ten teams deploy daily. | Nine in ten
    pt | Falharam 3 de 10 testes. | Falharam 6 de 20 testes [E1]. | 6 | 20
    en | Of the jobs, 33 were lost. | A third of the jobs were lost. | A third of
    en | It has 251,000 users. | It has a quarter of a million users.
    en | It has 25 users. | It has a quarter of a million users. | a quarter of a million
    es | Es más rápido. | Haz doble clic: es el doble de rápido. | doble
    ja | 速くなった。 | 時間が半分になった。 | 半分
    pt | It includes 3,000 build minutes. | Inclui 3 mil minutos.
    pt | It includes 3,000 build minutes. | Inclui 3 mil horas. | 3 mil horas
    en | It costs $12 per seat per month. | It costs $12 a year. | $12
    ja | It costs $12 per seat per month. | 1席あたり月額12ドルです。
    ja | 486 kWh, at 27 yen about 13,100 yen | 1 kWhあたり27円で、月に約13,100円になる。
    ja | It costs 27 yen an hour. | 1時間当たり27円かかる。
    ja | It costs 27 yen a day. | 1時間当たり27円かかる。 | 27円
    ja | It costs 27 yen a call. | 1万件あたり27円かかる。 | 1万
    ja | It costs 27 yen a kWh. | 10 kWhあたり27円かかる。 | 10 kWh
    en | It costs $3 a GB. | It costs $3 per 1 GB.
    en | It costs $3 per 1M tokens. | It costs $3 per 1 token. | 1
    en | It costs 27 yen per 100 kWh. | It costs 27 yen per 1 kWh. | 1 kWh
    ja | 100kWhあたり27円です。 | 1kWhあたり27円です。 | 1kWh
    en | It costs $3 a month. | It costs $3 per 1 year. | $3
    ja | got the old file 21 and 22 dec | 22日は前日のファイルが渡った。
    ja | took the delay off on the 22nd, fine since | 22日に遅延を外した。
    ja | took the delay off on the 22nd floor | 22日に遅延を外した。 | 22日
    ja | 4 ips on both printers | プリンタを2台とも4 ipsで動かしている。
    ja | 4 ips on both printers | プリンタを3台とも4 ipsで動かしている。 | 3
    ja | fan heater 223 kWh, label had printed | ヒーターは1台で223 kWhだった。1枚目はもう印刷されていた。
    en | find /srv/photos -mtime +1095 > old.list⏎38,000 files, 3 h | I shrank 38,000 old photos.
    en | tcpdump host 10.0.4.20 | The address 192.0.2.10 is an example.
    ja | Of the notes, 75% were found. | 4枚中3枚が見つかった。
    ja | Of the notes, 75% were found. | 40枚中30枚が見つかった。 | 40 | 30
    ja | I picked 40 notes, and 85% were found. | 40枚中30枚が見つかった。 | 30
    en | Of the notes, 75% were found. | It found 60 out of 80 notes. | 60 | 80
    en | Of the notes, 95% were found. | It finds 19 out of 20 notes.
    es | It ran from April 6 to April 24. | Duró entre el 6 y el 24 de abril.
    en | checked, p95 310ms as before | Its 95th-percentile time was 310 ms.
    en | first snap 6h40 | The first snapshot took six hours and 40 minutes.
    en | first snap 6h40 | The first snapshot took six hours and 20 minutes. | six hours and 20 minutes
    en | I ran each 20 times. | Then I ran each version 20 times.
    ja | The wrapper retried 3x and gave up. | ラッパーは3回やり直しました。
  `);

  test('a metric of 2024 is a count, not a year', () => {
    expect(blocks('It had about 2,000 views [E1].', [{ text: 'views: 2024', metric: true }])).toEqual([]);
  });
});

describe('numbers that claim nothing', () => {
  holds(`
    en | Nothing to count here. | 1. Plan⏎2. Build⏎3. Ship
    en | Nothing to count here. | ## 7. Plan⏎⏎Go back to step 4 if it fails.
    en | Nothing to count here. | # 3 lessons⏎⏎- Plan⏎- Build⏎- Ship
    en | Nothing to count here. | # 4 lessons⏎⏎- Plan⏎- Build⏎- Ship | 4
    en | Nothing to count here. | The outage hit 3 banks.⏎⏎- Plan⏎- Build⏎- Ship | 3
    en | Nothing to count here. | There are three options: plan, build and ship.
    en | Nothing to count here. | One of the first things is that no one is on call 24/7.
    en | Nothing to count here. | <img src=x onerror=alert(1) width="300">
    pt | Não há nada para contar. | Um dia, uma equipe dos sonhos escreveu um artigo.
    pt | Não há nada para contar. | # Três dicas⏎⏎- Planeje⏎- Construa⏎- Publique
    es | No hay nada que contar. | Una vez, un equipo escribió miles de artículos.
    ja | 数えるものはありません。 | 一般に、十分な統一と一部の見直しが一番大切で、万一に備えます。
    ja | 数えるものはありません。 | 第一に計画し、第二に実装します。
    ja | 新しい機能は5つあります。 | 新しい機能は3つあります。 | 3
    ja | 数えるものはありません。 | # 3つのポイント⏎⏎- 計画⏎- 実装⏎- 公開
    en | The team fixed three bugs. | The team fixed two bugs. | two
    en | The team shipped on time. | The team fixed five bugs. | five
  `);

  test('a number in a code sample is an example, but backticks do not hide a claim', () => {
    expect(check('Set `retries = 30` first.', 'It retries.').findings).toEqual([]);
    expect(blocks('It is `99%` faster.', 'It is faster.')).toEqual(['number: 99%']);
  });
});

describe('the message', () => {
  test('quotes the same amount in another currency', () => {
    expect(check('料金は20円です。', 'The plan costs $20.').findings[0].message).toContain('"The plan costs $20."');
  });

  test('suggests no citation of an item that only happens to hold the same figure', () => {
    const evidence = ['Set the grace time above the usual duration.', 'Planning 5 posts needed 20 minutes.'];
    const [{ message }] = check('A grace time of 20 minutes is a fair start. [E1]', evidence).findings;
    expect(message).toBe('"20 minutes" was not found in E1, which this paragraph cites.');
  });

  test('quotes the figure that was probably meant', () => {
    const { findings } = check('The cache cut latency by 45%.', ['It has 44 nodes.', 'The cache cut latency by 30%.']);
    expect(findings[0].message).toContain('E2 says: "The cache cut latency by 30%."');
  });
});

test('a number with emphasis inside it is read whole, and is refused too', () => {
  expect(blocks('It has **4**3 nodes.', 'It has 42 nodes.')).toEqual(['number: 4**3', 'markup: 4**3']);
});

test('a row is not mistaken for the only one that spells out its unit', () => {
  const table = (rows: string) => `| delay | alarms |\n|---|---|\n| 5 min | 46 |\n${rows}`;
  expect(blocks(table('| 15 min | 19 |'), table('| 15 | 19 |'), 'en')).toEqual([]);
});
