import { expect, test } from 'vitest';
import { isPublicAddress } from '../../core/io/addresses.ts';

const PRIVATE_V4 = `0.0.0.0 10.1.2.3 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.9 169.254.1.1 172.16.0.1
  172.31.255.255 192.0.0.8 192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255`.split(/\s+/);
const PUBLIC_V4 = '9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 192.169.0.1 223.255.255.255'.split(' ');

test.each(['', '::ffff:', '64:ff9b::'])('an IPv4 address after "%s" is as public as it is alone', (prefix) => {
  expect(PRIVATE_V4.filter((address) => isPublicAddress(prefix + address))).toEqual([]);
  expect(PUBLIC_V4.filter((address) => !isPublicAddress(prefix + address))).toEqual([]);
});

test('of IPv6, only global addresses that tunnel nowhere are public', () => {
  const others =
    `:: ::1 0:0:0:0:0:0:0:1 ::127.0.0.1 ::ffff:7f00:1 ::FFFF:A00:1 fc00::1 fd12:3456::1 fe80::1 fe80::1%eth0
    fec0::1 ff02::1 64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1`.split(/\s+/);
  expect(others.filter(isPublicAddress)).toEqual([]);
  expect(['2600::1', '2a00:1:2::3', '2001:4800::1'].every(isPublicAddress)).toBe(true);
});

test('what is no address is not public', () => {
  expect(['', 'example.com', '1.2.3', '0x7f.1'].filter(isPublicAddress)).toEqual([]);
});
