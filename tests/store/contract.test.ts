import { temporaryFolder } from '../support/folders.ts';
import { storeContract } from './contract.ts';

storeContract(async () => ({ root: temporaryFolder() }));
