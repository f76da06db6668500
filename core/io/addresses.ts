import { lookup } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { Failure } from './failure.ts';

/** An address from a feed or a model that leads somewhere other than the public web. Nothing was sent to it. */
export class PrivateAddress extends Failure {
  constructor(host: string) {
    super('rejected', `${host} is not on the public internet, so it was not fetched.`);
  }
}

/** Whether `address` is an IP address that the whole internet can reach. Whatever is no IP address is not. */
export function isPublicAddress(address: string): boolean {
  const family = isIP(address);
  if (family === 4) return !RESERVED.check(address);
  if (family === 0 || address.includes('%')) return false;
  return GLOBAL_V6.check(address, 'ipv6') && !RESERVED.check(address, 'ipv6');
}

/**
 * Refuses a host that is written as a private address, for which a socket never calls `publicLookup`.
 * `URL` has already turned the decimal, octal, hexadecimal and short spellings into the usual one.
 */
export function refusePrivateLiteral({ hostname }: URL): void {
  const address = hostname.replace(/^\[(.*)\]$/, '$1');
  if (isIP(address) && !isPublicAddress(address)) throw new PrivateAddress(hostname);
}

/** Checks the very answers that the socket connects to, so a name cannot change its meaning after the check. */
export const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return callback(error, []);
    const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
    callback(addresses.every(isPublicAddress) ? null : new PrivateAddress(hostname), found, family);
  });
};

/** From IANA's registries of special-purpose addresses. */
const RESERVED_V4 = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.88.99.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
];

/** These prefixes carry an IPv4 address in their last 32 bits, and are as public as it is: mapped, and NAT64. */
const CARRIERS = ['::ffff:', '64:ff9b::'];

const GLOBAL_V6 = networks(['2000::/3', ...CARRIERS.map((prefix) => `${prefix}0:0/96`)]);

const RESERVED = networks([
  ...RESERVED_V4,
  ...CARRIERS.flatMap((prefix) =>
    RESERVED_V4.map((range) => prefix + range.replace(/\d+$/, (bits) => String(96 + Number(bits)))),
  ),
  '2001::/23',
  '2001:db8::/32',
  '2002::/16',
  '3fff::/20',
]);

function networks(ranges: string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [address = '', bits] = range.split('/');
    list.addSubnet(address, Number(bits), address.includes(':') ? 'ipv6' : 'ipv4');
  }
  return list;
}
