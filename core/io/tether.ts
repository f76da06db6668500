/** What the wrapping shell calls itself, and so how its own complaints begin. */
const SHELL_NAME = 'harness-ops-sh';

/**
 * The arguments that make `/bin/sh` become `command`, leaving a watcher behind on descriptor 3. A line written there
 * sends the process tree SIGTERM. Its closing, which the kernel does even when we are killed, sends SIGKILL.
 *
 * The shell must lead a session of its own, or the watcher would kill our process group.
 */
export function tethered(command: string | string[]): string[] {
  const program = typeof command === 'string' ? ['/bin/sh', '-c', command, SHELL_NAME] : command;
  return ['-c', WRAPPER, SHELL_NAME, ...program];
}

/**
 * Why the shell could not start `command`, if that is certain. Status 127 alone proves nothing: a script, or a line of
 * several commands, may have done its work before it came to a missing program.
 */
export function refusalToStart(command: string | string[], code: number, stderr: Buffer): string | undefined {
  if (code !== 126 && code !== 127) return undefined;
  if (typeof command === 'string' && SEVERAL_COMMANDS.test(command.trim())) return undefined;
  return SHELL_COMPLAINT.exec(stderr.toString())?.[1];
}

const SEVERAL_COMMANDS = /[;&|(`\n]|(^|\s)(\.|source|eval)\s/;
const SHELL_COMPLAINT = new RegExp(`^${SHELL_NAME}: (?:(?:line )?\\d+: )?(?:exec: )?(.*)`);

/**
 * From rows of process, parent, group and (on Linux) session, prints the groups in `known` and those of all their
 * descendants. Only a process that has both left the session and lost its parent is out of reach. Malformed rows
 * are dropped, since a process chooses its own name and group 1 would mean everyone.
 */
const WIDEN = String.raw`
  (sub(/ \(.*\) ./, "") || NF == 3) && $3 > 1 { parent[$1] = $2; group[$1] = $3; session[$1] = $4 }
  END {
    for (n = split(known, list); n > 0; n--) ours[list[n]]
    do {
      grew = 0
      for (p in group) {
        if (group[p] in ours) continue
        if (session[p] in ours || (parent[p] in group && group[parent[p]] in ours)) { ours[group[p]]; grew = 1 }
      }
    } while (grew)
    for (g in ours) print g
  }`;

/** Groups are noted before each signal, since a parent's death hides its children. The watcher's own group goes last. */
const WATCHER = `
  PATH=/usr/bin:/bin:$PATH IFS=' \n' tree=$$
  table() { if [ -r /proc/self/stat ]; then cat /proc/[0-9]*/stat; else ps -A -o pid= -o ppid= -o pgid=; fi; }
  signal() {
    tree=$(table | LC_ALL=C awk -v known="$(echo $tree)" '${WIDEN}' || echo $tree)
    for group in $tree; do [ "$group" = $$ ] || kill -s "$1" -- "-$group"; done
    kill -s "$1" 0
  }
  while read -r _ <&3; do signal TERM; done
  signal KILL`;

/** The watcher is forked twice, so that a program which waits for all of its children does not wait for it. */
const WRAPPER = `(trap '' HUP INT TERM; (${WATCHER}) &) </dev/null >/dev/null 2>&1
unset PWD OLDPWD SHLVL
exec "$@" 3<&-`;
