import { execFileSync } from 'node:child_process';
import { realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { userInfo } from 'node:os';
import { delimiter, dirname, isAbsolute, relative, resolve } from 'node:path';
import * as z from 'zod';
import { cliEnvironment } from '../agent/environment.ts';
import { readShipped, shippedPath } from '../io/shipped.ts';
import { loadDomain } from '../workspace/domain.ts';
import { domainNames } from '../workspace/domain-folders.ts';
import type { DomainSettings } from '../workspace/domain-settings.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A supervisor's file, and anything that must be done before it is used. */
interface ServiceFile {
  text: string;
  caution?: string;
}

/** What the daemon needs of this shell's environment, which a service does not inherit. None of it is secret. */
const CARRIED = ['CLAUDE_CONFIG_DIR', 'HARNESS_OPS_HOST', 'NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR'];

/**
 * bubblewrap makes namespaces and mounts a /proc of its own, which the kernel refuses while any of ours is covered. It
 * opens paths with openat2, which RestrictSUIDSGID forbids. The daemon still has no capability outside them.
 */
const FOR_THE_SANDBOX = {
  RestrictNamespaces: 'user mnt pid net ipc uts cgroup',
  SystemCallFilter: '@system-service @mount seccomp',
  ProtectHostname: 'no',
  ProtectKernelLogs: 'no',
  ProtectKernelTunables: 'no',
  RestrictSUIDSGID: 'no',
};

/** The shipped unit, with this machine's user and paths. `program` is the script that Node runs. */
export async function systemdUnit(workspace: Workspace, program: string): Promise<ServiceFile> {
  const root = realpathSync(workspace.root);
  const { user, home, caution } = accountFor(root);
  const config = cliEnvironment(workspace.settings.agent.env, root).CLAUDE_CONFIG_DIR;
  const domains = await soundSettings(workspace);
  const written = domains.flatMap(foldersWritten).map((path) => resolve(workspace.root, path));
  const writable = new Set([home, ...(config ? [config] : []), ...written]);
  const outside = [...writable].filter((path) => relative(root, path).startsWith('..'));
  const values: Record<string, string> = {
    User: user,
    WorkingDirectory: root.replaceAll('%', '%%'),
    Environment: Object.entries(environment())
      .map(([name, value]) => quoted(`${name}=${value}`))
      .join(' '),
    ExecStart: [process.execPath, program, '-C', root, 'daemon'].map(quoted).join(' ').replaceAll('$', '$$$$'),
    ReadWritePaths: [root, ...outside.map((path) => `-${path}`)].map(quoted).join(' '),
    ...(domains.some(({ kind }) => kind === 'build') && FOR_THE_SANDBOX),
  };
  const text = readShipped('ops', 'harness-ops.service')
    .replace(/^#.*/, '# Save as /etc/systemd/system/harness-ops.service, then: systemctl enable --now harness-ops')
    .replaceAll(/^(\w+)=.*$/gm, (line, key: string) => (values[key] ? `${key}=${values[key]}` : line));
  return { text, caution };
}

const Ecosystem = z.object({ apps: z.tuple([z.looseObject({})]) });

/** The shipped pm2 file, with this machine's paths. */
export function pm2File(workspace: Workspace, program: string): ServiceFile {
  const root = realpathSync(workspace.root);
  const [shipped] = Ecosystem.parse(createRequire(import.meta.url)(shippedPath('ops', 'ecosystem.config.cjs'))).apps;
  const app = { ...shipped, cwd: root, args: [program, '-C', root, 'daemon'], env: environment() };
  const use = '// Save as ecosystem.config.cjs, then: pm2 start ecosystem.config.cjs && pm2 save';
  return { text: `${use}\nmodule.exports = ${JSON.stringify({ apps: [app] }, null, 2)};\n` };
}

function environment(): Record<string, string> {
  const folders = [dirname(process.execPath), ...(process.env.PATH ?? '').split(delimiter), '/usr/bin', '/bin'];
  const carried = CARRIED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { PATH: [...new Set(folders.filter(isAbsolute))].join(delimiter), ...Object.fromEntries(carried) };
}

/** The daemon never runs as root. Under sudo, it runs as the workspace's owner. */
function accountFor(root: string): { user: string; home: string; caution?: string } {
  if (process.getuid?.() !== 0) return { user: userInfo().username, home: userInfo().homedir };
  const { uid } = statSync(root);
  const [user, , , , , home] = uid === 0 ? [] : passwdEntry(uid).split(':');
  if (user && home) return { user, home };
  const caution = [
    'The daemon must not run as root, so this unit names a user of its own. Make it, and log it in to Claude Code:',
    `  useradd --system --create-home harness-ops && chown -R harness-ops: ${JSON.stringify(root)}`,
  ].join('\n');
  return { user: 'harness-ops', home: '/home/harness-ops', caution };
}

function passwdEntry(uid: number): string {
  try {
    return execFileSync('getent', ['passwd', String(uid)], { encoding: 'utf8' });
  } catch {
    return '';
  }
}

/** A strategy that is broken now is left out. */
async function soundSettings(workspace: Workspace): Promise<DomainSettings[]> {
  const names = await domainNames(workspace);
  const domains = await Promise.all(names.map((name) => loadDomain(workspace, name).catch(() => undefined)));
  return domains.flatMap((domain) => domain?.settings ?? []);
}

/** Where folder channels write, and a maintained repository that is on this machine. */
function foldersWritten({ channels, repository }: DomainSettings): string[] {
  const folders = channels.flatMap((channel) => (channel.type === 'folder' ? channel.path : []));
  return repository && !repository.repo.includes(':') ? [repository.repo] : folders;
}

/** One word of a unit file, in which `%` begins a specifier. */
function quoted(word: string): string {
  const plain = word.replaceAll('%', '%%');
  return /[\s"'\\;]/.test(plain) ? JSON.stringify(plain) : plain;
}
