// The content security policy forbids eval, which zod would otherwise try as it builds a schema.
import { z } from 'zod';

z.config({ jitless: true });
