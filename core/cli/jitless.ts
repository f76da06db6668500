import * as z from 'zod';

// Most schemas parse once or twice in a process, which is too seldom to repay compiling them.
z.config({ jitless: true });
