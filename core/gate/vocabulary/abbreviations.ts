import { set } from './table.ts';

/** A full stop after one of these does not end a sentence. */
export const ABBREVIATIONS = set(`
  mr mrs ms dr dra prof profa sr sra srta jr st mt gen gov sen rep rev lt col sgt capt vs e.g i.e cf approx aprox
  u.s u.k u.n ee uu ud uds av ex ej p.ex ph.d
`);

/** Nor after one of these, when a number follows. */
export const ABBREVIATIONS_BEFORE_NUMBERS = set(`
  no nos num fig vol p pp pag art ver v ch cap sec ca est
  jan feb mar apr jun jul aug sep sept oct nov dec ene fev abr mai ago set out dez dic
`);
