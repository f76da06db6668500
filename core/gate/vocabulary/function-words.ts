import { set } from './table.ts';

/** The words of grammar. They tell one language from another, and say nothing of what a figure is about. */
export const FUNCTION_WORDS = {
  en: set(`
    the a an and or but nor of to in on at by for from with without as into onto over under about after before between
    through during per via than then that this these those it its is are was were be been being am has have had having
    do does did will would can could should may might must not no so if when while where which who whom whose what how
    why we our us you your they their them he his him she her i my me there here also only just both each every all any
    some such other more most very out up off now still yet however because since until within around approximately
    nearly almost roughly least
  `),
  pt: set(`
    o a os as um uma uns umas e ou mas de do da dos das em no na nos nas ao aos por pelo pela pelos pelas para com sem
    sobre entre ate desde que se nao sim mais menos muito como quando onde porque ja tambem so foi foram ser sao era
    esta estao este estes essa esse isso isto seu sua seus suas ele ela eles elas eu voce tem ha cerca apos cada num
    numa nosso nossa teve
  `),
  es: set(`
    el la los las un una unos unas y o pero de del en al a por para con sin sobre entre hasta desde que se no si mas
    menos muy como cuando donde porque ya tambien solo fue fueron ser son era es esta estan este estos esa ese eso esto
    su sus lo le les ella ellos yo usted tiene hay ha han cerca tras cada nuestro nuestra tuvo
  `),
};

/** Enough of some neighbours not to mistake them for the three above. */
export const NEIGHBOURS = {
  fr: set(`
    le la les un une des du de et ou mais en dans sur pour avec sans par que qui ne pas plus est sont ete ce cette ces
    il elle nous vous ils au aux se son sa ses ont a
  `),
  de: set(`
    der die das den dem des ein eine einen einer und oder aber von zu in im auf fur mit ohne aus bei nach ist sind war
    wurde werden nicht auch sich es wir sie hat haben um an
  `),
  it: set(`
    il lo la gli le un una e o ma di del della dei delle da in nel nella su per con senza che non piu sono stato questo
    questa si ha hanno anche al alla a i
  `),
};

/** Words that a writer swaps for one another without changing what is counted. */
export const SYNONYMS = [
  `people person individuals users customers clients subscribers members participants respondents attendees residents
   citizens visitors readers employees staff workers developers programmers devs engineers professionals students accounts signups fans followers others men women victims
   pessoas individuos homens mulheres hombres mujeres usuarios clientes membros participantes funcionarios desenvolvedores personas miembros empleados`,
  'companies firms businesses organizations organisations empresas companhias companias',
  'bugs issues tickets fixes vulnerabilities defects problems errors faults flaws falhas erros problemas errores fallos',
  'servers machines computers vms hosts nodes instances servidores maquinas',
  'views reads impressions pageviews visits visualizacoes visitas',
  'reactions likes curtidas reacoes reacciones',
  'posts articles entries stories artigos articulos',
  'countries nations paises',
  'stores shops locations outlets branches lojas tiendas',
  'points pts pontos puntos',
];
