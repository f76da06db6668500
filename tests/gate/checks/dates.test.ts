import { describe, expect, test } from 'vitest';
import { blocks, rows, warnings } from '../checking.ts';

const holds = (kind: string, table: string) =>
  test.each(rows(table))('$draft', ({ language, evidence, draft, blocked }) => {
    expect(blocks(draft, evidence, language)).toEqual(blocked.map((text) => `${kind}: ${text}`));
  });

describe('dates', () => {
  holds(
    'date',
    `
    en | It shipped on 2024-03-05. | It shipped on March 5, 2024.
    en | It shipped on 2024-03-05. | It shipped on the 5th of March.
    en | It shipped on 2024-03-05. | It shipped on the 5th.
    en | It shipped on 2024-03-05. | It shipped in March 2024, in the first quarter.
    en | It shipped on 2024-03-05. | It shipped on May 3, 2024. | May 3, 2024
    en | It shipped on 2024-03-05. | It shipped in 2023. | 2023
    en | It shipped on 2024-03-05. | It shipped in June. | June
    en | It shipped on 2024-03-05. | It shipped in Q3. | Q3
    en | It shipped in March 2024. | It shipped on March 5, 2024. | March 5, 2024
    en | It shipped on March 5. | It shipped on March 5, 2024. | March 5, 2024
    en | In 2024 it was late. It shipped on March 5. | It shipped on March 5, 2024.
    en | It began on 5 March 2023 and ended in 2024. | It began on March 5, 2024. | March 5, 2024
    en | It shipped on 2024-03-05. | It shipped on 3/5/2024.
    en-GB | It shipped on 2024-03-05. | It shipped on 3/5/2024. | 3/5/2024
    en | It runs from March 3 to March 5. | It runs March 3–5.
    en | It runs from March 3 to March 5. | It runs March 3–6. | March 3–6
    pt | teste: 4 a 31/8/2025 | Foi entre 4 e 31 de agosto.
    pt | teste: 4 a 31/8/2025 | Foi entre 5 e 31 de agosto. | 5 e 31 de agosto
    en | trial 4–31.8.2025 | It ran 4–31 August.
    pt | foi de 4 a 31/8/2025 | Foi entre 4 e 31 de agosto.
    en | We moved batch 12 to 15/4/2025. | Batch 12 shipped on 12 April. | 12 April
    en | It moved from step 2 to 3/4/2025. | It moved on March 4.
    en | It ran in 2014-15. | It ended in 2015.
    en | It was written in 1994. | It was written in the 1990s.
    en | there since early nov. he retired in march. | It began in November, and he retired in March.
    ja | monthly, none in aug or dec | 12月は休んだ。
    en | there since early nov. the log in may fail | It began in December, or in May. | December | May
    en | It shipped on 2024-03-05. | It shipped in Nov. | Nov
    en | It was the label that came out 2025, and it is wrong. | It was printed in October 2025. | October 2025
    pt | Foi lançado em out 2025, e não há mais. | Saiu em outubro de 2025.
    en | Of 10 tests, 5 fail. | Some 5 out of 10 may fail, and we march on.
    pt | It shipped on March 5, 2024. | Saiu em 5 de março de 2024.
    pt | It shipped on March 5, 2024. | Saiu em 05/03/2024.
    pt | It shipped on March 5, 2024. | Saiu em 03/05/2024. | 03/05/2024
    pt | It shipped on March 1, 2024. | Saiu em primeiro de março, um marco para a equipe.
    es | It shipped on March 5, 2024. | Salió el cinco de marzo del 2024.
    es | It shipped on March 5, 2024. | Salió el 6 de marzo de 2024. | 6 de marzo de 2024
    ja | It shipped on March 5, 2024. | 令和6年3月5日に公開された。
    ja | It shipped on March 5, 2024. | 令和5年3月5日に公開された。 | 令和5年3月5日
    ja | It shipped on May 1, 2019. | 令和元年五月一日に公開された。
    ja | It shipped on March 5, 2024. | ２０２４年に公開された。
    ja | It shipped on March 5, 2024. | 2025年に公開された。 | 2025年
    en | 平成31年4月30日に終わった。 | It ended on April 30, 2019.
  `,
  );

  test("today's date and year need no evidence, and tomorrow's does", () => {
    const options = { today: '2026-03-08' };
    expect(blocks('As of Sunday, March 8, 2026, it works. It is 2026.', 'It works.', options)).toEqual([]);
    expect(blocks('It ships on March 9, 2026.', 'It works.', options)).toEqual(['date: March 9, 2026']);
  });

  test("an item's own date is evidence", () => {
    expect(
      blocks('It came out on 5 March 2024 at 14:30.', [{ text: 'It is out.', date: '2024-03-05T14:30:00.000Z' }]),
    ).toEqual([]);
  });
});

describe('times of day', () => {
  holds(
    'date',
    `
    en | It began at 14:30. | It began at 2:30 p.m.
    en | It began at 14:30. | It began at 2:30 am. | 2:30 am
    en | It is open 17:00-19:00. | It is open 5–7 pm.
    en | It began at 12:00. | It began at noon.
    pt | It began at 2:30 pm. | Começou às 14h30.
    pt | It began at 2 pm. | Começou às 15h. | 15h
    es | It began at 15:00. | Empezó a las 3 de la tarde.
    ja | It began at 15:30. | 午後3時半に始まった。
    ja | It began at 15:30. | 午前3時半に始まった。 | 午前3時半
  `,
  );
});

describe('days of the week', () => {
  holds(
    'date',
    `
    en | The bank acted on Wednesday. | The bank acted on Thursday. | Thursday
    en | The bank acted on Wednesday, as it does daily. | The bank acted on Sunday. | Sunday
    en | The Black sale sold out. | It sold out on Black Friday.
    en | - tue 6/30 22:00 the job ran | My job ran at 10 p.m. on Tuesday, June 30.
    ja | - tue 6/30 22:00 the job ran | 6月30日（火）の22時に動きました。
    en | - tue 6/30 22:00 the job ran | My job ran on June 29. | June 29
    en | The bank acted on 2024-03-05. | The bank acted on Tuesday.
    pt | The bank acted on Wednesday. | O banco agiu na quarta-feira.
    ja | The bank acted on Wednesday. | 銀行は木曜日に動いた。 | 木曜日
    en | It opens on Tuesday, March 5. | It opens on Monday, March 5. | Monday
    en | Mon-Fri: 9:00-17:00⏎Sat: 10:00-14:00 | It is open from 9 am to 5 pm on weekdays, and closed on Sunday.
  `,
  );

  test('a day that the calendar denies is a warning when the evidence names none', () => {
    expect(warnings('It shipped on Monday, March 5, 2024.', 'It shipped on 2024-03-05.')).toEqual(['date: Monday']);
  });
});

describe('versions', () => {
  holds(
    'version',
    `
    en | We released v2.1.4 today. | Version 2.1.4 is out.
    en | We released v2.1.4 today. | We cover v2.1 and the rest of 2.x.
    en | We released v2.1.4 today. | Now 2.1.5 is out. | 2.1.5
    en | We released v2.1 today. | Now 2.1.0 is out.
    en | We released v2.1 today. | Now 2.1.4 is out. | 2.1.4
    en | We released 2.0.0-rc.1 today. | Now 2.0.0 is out. | 2.0.0
    en | We released 2.0.0-rc.1 today. | Now 2.0.0-rc.2 is out. | 2.0.0-rc.2
    en | It needs Python 3.10. | It needs Python 3.1. | 3.1
    en | It needs Python 3.12.1. | It needs Python 3.12.
    en | It needs Node v22.3.0. | It needs Node 22.
    en | It runs on GPT-4.1 now. | It runs on GPT-4.5 now. | 4.5
    pt | It needs Python 3.10. | Requer o Python 3.10, ou a versão 3.10.
    es | It needs Python 3.10. | Requiere la versión 3.11. | 3.11
    ja | We released v2.1.4 today. | バージョン２.１.４が公開された。
    ja | We released v2.1.4 today. | v2.2が公開された。 | v2.2
  `,
  );
});
