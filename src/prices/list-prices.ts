// Written by scripts/build-prices.ts from @pydantic/genai-prices 0.1.13 (MIT, © Pydantic Services Inc.).
import type { PriceList } from './prices.js';

export const LIST_PRICES: PriceList = {
  date: '2026-10-15',
  models: [
    { id: 'claude-2', pattern: '^claude-2|claude-v2', rates: [{ perMillion: [8, 24, 8, 8] }] },
    {
      id: 'claude-3-5-haiku-latest',
      pattern: '^claude-3-5-haiku|^claude-3\\.5-haiku',
      rates: [{ perMillion: [0.8, 4, 0.08, 1] }],
    },
    {
      id: 'claude-3-5-sonnet',
      pattern: '^claude-3-5-sonnet|^claude-3\\.5-sonnet',
      rates: [{ perMillion: [3, 15, 0.3, 3.75] }],
    },
    {
      id: 'claude-3-7-sonnet-latest',
      pattern: '^claude-3-7-sonnet|^claude-3\\.7-sonnet|^claude-sonnet-3\\.7|^claude-sonnet-3-7',
      rates: [{ perMillion: [3, 15, 0.3, 3.75] }],
    },
    { id: 'claude-3-haiku', pattern: '^claude-3-haiku', rates: [{ perMillion: [0.25, 1.25, 0.03, 0.3] }] },
    { id: 'claude-3-opus-latest', pattern: '^claude-3-opus', rates: [{ perMillion: [15, 75, 1.5, 18.75] }] },
    { id: 'claude-3-sonnet', pattern: '^claude-3-sonnet', rates: [{ perMillion: [3, 15, 0.3, 3.75] }] },
    {
      id: 'claude-fable-5',
      pattern: '^claude-fable-5$|^claude-fable-5-\\d{8}$',
      rates: [{ perMillion: [10, 50, 1, 12.5] }],
    },
    {
      id: 'claude-fable-5-1',
      pattern: '^claude-fable-5-1$|^claude-fable-5-1-\\d{8}$',
      rates: [{ perMillion: [10, 50, 0.25, 12.5] }],
    },
    {
      id: 'claude-haiku-4-5',
      pattern: '^claude-haiku-4-5|^claude-haiku-4\\.5|^claude-4-5-haiku|^claude-4\\.5-haiku',
      rates: [{ perMillion: [1, 5, 0.1, 1.25] }],
    },
    {
      id: 'claude-haiku-5-5',
      pattern:
        '^claude-haiku-5-5$|^claude-haiku-5-5-\\d{8}$|^claude-haiku-5-5@|^claude-haiku-5\\.5|^claude-5-5-haiku|^claude-5\\.5-haiku',
      rates: [{ perMillion: [0.1, 0.5, 0.01, 0.125] }, { overTokens: 100000, perMillion: [0.5, 2.5, 0.05, 0.625] }],
    },
    {
      id: 'claude-opus-4-0',
      pattern: '^claude-opus-4-0|^claude-4-opus|^claude-opus-4$|^claude-opus-4-20250514$',
      rates: [{ perMillion: [15, 75, 1.5, 18.75] }],
    },
    {
      id: 'claude-opus-4-1',
      pattern: '^claude-opus-4-1|^claude-opus-4\\.1',
      rates: [{ perMillion: [15, 75, 1.5, 18.75] }],
    },
    {
      id: 'claude-opus-4-5',
      pattern: '^claude-opus-4-5|^claude-opus-4\\.5|^claude-4-5-opus|^claude-4\\.5-opus',
      rates: [{ perMillion: [5, 25, 0.5, 6.25] }],
    },
    {
      id: 'claude-opus-4-6',
      pattern: '^claude-opus-4-6|^claude-opus-4\\.6|^claude-4-6-opus|^claude-4\\.6-opus',
      rates: [
        { perMillion: [5, 25, 0.5, 6.25] },
        { overTokens: 200000, perMillion: [10, 37.5, 1, 12.5] },
        { from: '2026-03-13', perMillion: [5, 25, 0.5, 6.25] },
      ],
    },
    {
      id: 'claude-opus-4-7',
      pattern: '^claude-opus-4-7|^claude-opus-4\\.7|^claude-4-7-opus|^claude-4\\.7-opus',
      rates: [{ perMillion: [5, 25, 0.5, 6.25] }],
    },
    {
      id: 'claude-opus-4-8',
      pattern: '^claude-opus-4-8|^claude-opus-4\\.8|^claude-4-8-opus|^claude-4\\.8-opus',
      rates: [{ perMillion: [5, 25, 0.5, 6.25] }],
    },
    {
      id: 'claude-opus-5',
      pattern:
        '^claude-opus-5$|^claude-opus-5-latest$|^claude-opus-5[-@]\\d{8}$|^claude-opus-5-\\d{4}-\\d{2}-\\d{2}$|^claude-opus-5\\.0|^claude-5-opus|^claude-5\\.0-opus',
      rates: [{ perMillion: [5, 25, 0.5, 6.25] }],
    },
    {
      id: 'claude-opus-5-5',
      pattern: '^claude-opus-5-5$|^claude-opus-5-5-\\d{8}$|^claude-opus-5\\.5|^claude-5-5-opus|^claude-5\\.5-opus',
      rates: [{ perMillion: [4, 20, 0.2, 5] }],
    },
    {
      id: 'claude-sonnet-4-0',
      pattern: '^claude-sonnet-4-2025|^claude-sonnet-4-0|^claude-sonnet-4@|^claude-sonnet-4$|^claude-4-sonnet',
      rates: [{ perMillion: [3, 15, 0.3, 3.75] }],
    },
    {
      id: 'claude-sonnet-4-5',
      pattern: '^claude-sonnet-4-5|^claude-sonnet-4\\.5',
      rates: [{ perMillion: [3, 15, 0.3, 3.75] }, { overTokens: 200000, perMillion: [6, 22.5, 0.6, 7.5] }],
    },
    {
      id: 'claude-sonnet-4-6',
      pattern: '^claude-sonnet-4-6|^claude-sonnet-4\\.6',
      rates: [
        { perMillion: [3, 15, 0.3, 3.75] },
        { overTokens: 200000, perMillion: [6, 22.5, 0.6, 7.5] },
        { from: '2026-03-13', perMillion: [3, 15, 0.3, 3.75] },
      ],
    },
    {
      id: 'claude-sonnet-5',
      pattern:
        '^claude-sonnet-5$|^claude-sonnet-5-\\d{8}$|^claude-sonnet-5@|^claude-sonnet-5\\.0|^claude-5-sonnet|^claude-5\\.0-sonnet',
      rates: [{ perMillion: [2, 10, 0.2, 2.5] }],
    },
    {
      id: 'claude-sonnet-5-5',
      pattern:
        '^claude-sonnet-5-5$|^claude-sonnet-5-5-\\d{8}$|^claude-sonnet-5-5@|^claude-sonnet-5\\.5|^claude-5-5-sonnet|^claude-5\\.5-sonnet',
      rates: [{ perMillion: [2, 10, 0.1, 2.5] }],
    },
    { id: 'claude-v1', pattern: '^claude-v1$', rates: [{ perMillion: [8, 24, 8, 8] }] },
    { id: 'codex-mini', pattern: '^codex-mini$|^codex-mini-latest$', rates: [{ perMillion: [1.5, 6, 0.375, 1.5] }] },
    {
      id: 'gpt-4',
      pattern: '^gpt-4$|^gpt-4-0314$|^gpt-4-0613$|^ft:gpt-4-0',
      rates: [{ perMillion: [30, 60, 30, 30] }],
    },
    {
      id: 'gpt-4-32k',
      pattern: '^gpt-4-32k$|^gpt-4-32k-0314$|^gpt-4-32k-0613$',
      rates: [{ perMillion: [60, 120, 60, 60] }],
    },
    {
      id: 'gpt-4-turbo',
      pattern:
        '^gpt-4-turbo$|^gpt-4-turbo-2024-04-09$|^gpt-4-turbo-0125-preview$|^gpt-4-0125-preview$|^gpt-4-1106-preview$|^gpt-4-turbo-preview$',
      rates: [{ perMillion: [10, 30, 10, 10] }],
    },
    {
      id: 'gpt-4-vision-preview',
      pattern: '^gpt-4-vision-preview$|^gpt-4-1106-vision-preview$',
      rates: [{ perMillion: [10, 30, 10, 10] }],
    },
    { id: 'gpt-4.1', pattern: '^gpt-4\\.1$|^gpt-4\\.1-2025-04-14$', rates: [{ perMillion: [2, 8, 0.5, 2] }] },
    {
      id: 'gpt-4.1-mini',
      pattern: '^gpt-4\\.1-mini$|^gpt-4\\.1-mini-2025-04-14$',
      rates: [{ perMillion: [0.4, 1.6, 0.1, 0.4] }],
    },
    {
      id: 'gpt-4.1-nano',
      pattern: '^gpt-4\\.1-nano$|^gpt-4\\.1-nano-2025-04-14$',
      rates: [{ perMillion: [0.1, 0.4, 0.025, 0.1] }],
    },
    { id: 'gpt-4.5-preview', pattern: '^gpt-4\\.5-preview', rates: [{ perMillion: [75, 150, 37.5, 75] }] },
    {
      id: 'gpt-4o',
      pattern: '^gpt-4o$|^gpt-4o-2024-08-06$|^gpt-4o-2024-11-20$',
      rates: [{ perMillion: [2.5, 10, 1.25, 2.5] }],
    },
    { id: 'gpt-4o-2024-05-13', pattern: '^gpt-4o-2024-05-13$', rates: [{ perMillion: [5, 15, 5, 5] }] },
    {
      id: 'gpt-4o-mini',
      pattern:
        '^gpt-4o-mini$|^gpt-4o-mini-2024-07-18$|^gpt-4o-mini-search-preview$|^gpt-4o-mini-search-preview-2025-03-11$',
      rates: [{ perMillion: [0.15, 0.6, 0.075, 0.15] }],
    },
    {
      id: 'gpt-4o-mini-2024-07-18.ft-',
      pattern: '^gpt-4o-mini-2024-07-18\\.ft-',
      rates: [{ perMillion: [0.3, 1.2, 0.3, 0.3] }],
    },
    { id: 'gpt-4o:extended', pattern: '^gpt-4o:extended$', rates: [{ perMillion: [6, 18, 6, 6] }] },
    {
      id: 'gpt-5',
      pattern: '^gpt-5$|^gpt-5-2025-08-07$|^gpt-5-chat$|^gpt-5-chat-latest$|^gpt-5-codex$',
      rates: [{ perMillion: [1.25, 10, 0.125, 1.25] }],
    },
    {
      id: 'gpt-5-mini',
      pattern: '^gpt-5-mini$|^gpt-5-mini-2025-08-07$',
      rates: [{ perMillion: [0.25, 2, 0.025, 0.25] }],
    },
    { id: 'gpt-5-nano', pattern: '^gpt-5-nano$|^gpt-5-nano-', rates: [{ perMillion: [0.05, 0.4, 0.005, 0.05] }] },
    { id: 'gpt-5-pro', pattern: '^gpt-5-pro$|^gpt-5-pro-2025-10-06$', rates: [{ perMillion: [15, 120, 15, 15] }] },
    {
      id: 'gpt-5.1',
      pattern:
        '^gpt-5\\.1$|^gpt-5\\.1-2025-11-13$|^gpt-5\\.1-codex$|^gpt-5\\.1-codex-max$|^gpt-5\\.1-chat$|^gpt-5\\.1-chat-latest$|^gpt-5-1$|^gpt-5-1-2025-11-13$|^gpt-5-1-codex$|^gpt-5-1-codex-max$|^gpt-5-1-chat$|^gpt-5-1-chat-latest$',
      rates: [{ perMillion: [1.25, 10, 0.125, 1.25] }],
    },
    {
      id: 'gpt-5.1-codex-mini',
      pattern: '^gpt-5\\.1-codex-mini$|^gpt-5\\.1-mini$|^gpt-5-1-codex-mini$|^gpt-5-1-mini$',
      rates: [{ perMillion: [0.25, 2, 0.025, 0.25] }],
    },
    {
      id: 'gpt-5.2',
      pattern:
        '^gpt-5\\.2$|^gpt-5\\.2-2025-12-11$|^gpt-5-2$|^gpt-5-2-2025-12-11$|^gpt-5\\.2-chat$|^gpt-5\\.2-chat-latest$|^gpt-5-2-chat$|^gpt-5-2-chat-latest$|^gpt-5\\.2-codex$|^gpt-5-2-codex$',
      rates: [{ perMillion: [1.75, 14, 0.175, 1.75] }],
    },
    {
      id: 'gpt-5.2-pro',
      pattern: '^gpt-5\\.2-pro$|^gpt-5\\.2-pro-2025-12-11$|^gpt-5-2-pro-2025-12-11$',
      rates: [{ perMillion: [21, 168, 21, 21] }],
    },
    {
      id: 'gpt-5.3',
      pattern: '^gpt-5\\.3$|^gpt-5-3$|^gpt-5\\.3-chat$|^gpt-5\\.3-chat-latest$|^gpt-5-3-chat$|^gpt-5-3-chat-latest$',
      rates: [{ perMillion: [1.75, 14, 0.175, 1.75] }],
    },
    {
      id: 'gpt-5.3-codex',
      pattern: '^gpt-5\\.3-codex$|^gpt-5-3-codex$',
      rates: [{ perMillion: [1.75, 14, 0.175, 1.75] }],
    },
    {
      id: 'gpt-5.4',
      pattern: '^gpt-5\\.4$|^gpt-5\\.4-2026-03-05$|^gpt-5-4$|^gpt-5-4-2026-03-05$',
      rates: [{ perMillion: [2.5, 15, 0.25, 2.5] }, { overTokens: 272000, perMillion: [5, 22.5, 0.5, 5] }],
    },
    {
      id: 'gpt-5.4-mini',
      pattern: '^gpt-5\\.4-mini$|^gpt-5\\.4-mini-2026-03-17$|^gpt-5-4-mini$|^gpt-5-4-mini-2026-03-17$',
      rates: [{ perMillion: [0.75, 4.5, 0.075, 0.75] }],
    },
    {
      id: 'gpt-5.4-nano',
      pattern: '^gpt-5\\.4-nano$|^gpt-5\\.4-nano-2026-03-17$|^gpt-5-4-nano$|^gpt-5-4-nano-2026-03-17$',
      rates: [{ perMillion: [0.2, 1.25, 0.02, 0.2] }],
    },
    {
      id: 'gpt-5.4-pro',
      pattern: '^gpt-5\\.4-pro$|^gpt-5\\.4-pro-2026-03-05$|^gpt-5-4-pro$|^gpt-5-4-pro-2026-03-05$',
      rates: [{ perMillion: [30, 180, 30, 30] }, { overTokens: 272000, perMillion: [60, 270, 60, 60] }],
    },
    {
      id: 'gpt-5.5',
      pattern:
        '^gpt-5\\.5$|^gpt-5\\.5-2026-04-23$|^gpt-5\\.5-2026-04-24$|^gpt-5-5$|^gpt-5-5-2026-04-23$|^gpt-5-5-2026-04-24$|^gpt-5\\.5-chat$|^gpt-5\\.5-chat-latest$|^gpt-5-5-chat$|^gpt-5-5-chat-latest$|^gpt-5\\.5-codex$|^gpt-5-5-codex$',
      rates: [{ perMillion: [5, 30, 0.5, 5] }, { overTokens: 272000, perMillion: [10, 45, 1, 10] }],
    },
    {
      id: 'gpt-5.5-pro',
      pattern: '^gpt-5\\.5-pro$|^gpt-5\\.5-pro-2026-04-23$|^gpt-5-5-pro$|^gpt-5-5-pro-2026-04-23$',
      rates: [{ perMillion: [30, 180, 30, 30] }, { overTokens: 272000, perMillion: [60, 270, 60, 60] }],
    },
    {
      id: 'gpt-5.6-luna',
      pattern:
        '^gpt-5\\.6-luna$|^gpt-5-6-luna$|^gpt-5\\.6-luna-\\d{4}-\\d{2}-\\d{2}$|^gpt-5-6-luna-\\d{4}-\\d{2}-\\d{2}$',
      rates: [
        { perMillion: [1, 6, 0.1, 1.25] },
        { overTokens: 272000, perMillion: [2, 9, 0.2, 2.5] },
        { from: '2026-07-30', perMillion: [0.2, 1.2, 0.02, 0.25] },
        { from: '2026-07-30', overTokens: 272000, perMillion: [0.4, 1.8, 0.04, 0.5] },
      ],
    },
    {
      id: 'gpt-5.6-sol',
      pattern:
        '^gpt-5\\.6-sol$|^gpt-5-6-sol$|^gpt-5\\.6$|^gpt-5-6$|^gpt-5\\.6-sol-\\d{4}-\\d{2}-\\d{2}$|^gpt-5-6-sol-\\d{4}-\\d{2}-\\d{2}$',
      rates: [
        { perMillion: [5, 30, 0.5, 6.25] },
        { overTokens: 272000, perMillion: [10, 45, 1, 12.5] },
        { from: '2026-08-21', perMillion: [4, 20, 0.4, 5] },
        { from: '2026-08-21', overTokens: 272000, perMillion: [8, 30, 0.8, 10] },
      ],
    },
    {
      id: 'gpt-5.6-terra',
      pattern:
        '^gpt-5\\.6-terra$|^gpt-5-6-terra$|^gpt-5\\.6-terra-\\d{4}-\\d{2}-\\d{2}$|^gpt-5-6-terra-\\d{4}-\\d{2}-\\d{2}$',
      rates: [
        { perMillion: [2.5, 15, 0.25, 3.125] },
        { overTokens: 272000, perMillion: [5, 22.5, 0.5, 6.25] },
        { from: '2026-07-30', perMillion: [2, 12, 0.2, 2.5] },
        { from: '2026-07-30', overTokens: 272000, perMillion: [4, 18, 0.4, 5] },
      ],
    },
    {
      id: 'gpt-6-astra',
      pattern: '^gpt-6-astra$|^gpt-6-astra-\\d{4}-\\d{2}-\\d{2}$',
      rates: [{ perMillion: [10, 50, 1, 12.5] }, { overTokens: 272000, perMillion: [20, 75, 2, 25] }],
    },
    {
      id: 'gpt-6-luna',
      pattern: '^gpt-6-luna$|^gpt-6-luna-\\d{4}-\\d{2}-\\d{2}$',
      rates: [{ perMillion: [0.1, 0.5, 0.01, 0.125] }, { overTokens: 272000, perMillion: [0.2, 0.75, 0.02, 0.25] }],
    },
    {
      id: 'gpt-6-sol',
      pattern: '^gpt-6-sol$|^gpt-6-sol-\\d{4}-\\d{2}-\\d{2}$',
      rates: [{ perMillion: [2, 10, 0.2, 2.5] }, { overTokens: 272000, perMillion: [4, 15, 0.4, 5] }],
    },
    {
      id: 'gpt-6.1-sol',
      pattern: '^gpt-6\\.1-sol$|^gpt-6\\.1-sol-\\d{4}-\\d{2}-\\d{2}$',
      rates: [{ perMillion: [2, 10, 0.1, 2.5] }, { overTokens: 272000, perMillion: [4, 15, 0.2, 5] }],
    },
    { id: 'o1', pattern: '^o1$|^o1-2024-12-17$', rates: [{ perMillion: [15, 60, 7.5, 15] }] },
    { id: 'o1-mini', pattern: '^o1-mini$|^o1-mini-2024-09-12$', rates: [{ perMillion: [1.1, 4.4, 0.55, 1.1] }] },
    { id: 'o1-preview', pattern: '^o1-preview$|^o1-preview-2024-09-12$', rates: [{ perMillion: [15, 60, 7.5, 15] }] },
    { id: 'o1-pro', pattern: '^o1-pro$|^o1-pro-2025-03-19$', rates: [{ perMillion: [150, 600, 150, 150] }] },
    {
      id: 'o3',
      pattern: '^o3$|^o3-2025-04-16$',
      rates: [{ perMillion: [10, 40, 0.5, 10] }, { from: '2025-06-10', perMillion: [2, 8, 0.5, 2] }],
    },
    {
      id: 'o3-mini',
      pattern: '^o3-mini$|^o3-mini-2025-01-31$|^o3-mini-high$',
      rates: [{ perMillion: [1.1, 4.4, 0.55, 1.1] }],
    },
    { id: 'o3-pro', pattern: '^o3-pro$|^o3-pro-2025-06-10$', rates: [{ perMillion: [20, 80, 20, 20] }] },
    {
      id: 'o4-mini',
      pattern: '^o4-mini-2025-04-16$|^o4-mini-high$|^o4-mini$',
      rates: [{ perMillion: [1.1, 4.4, 0.275, 1.1] }],
    },
    {
      id: 'gemini-1.0-pro-vision-001',
      pattern: '^gemini-1\\.0-pro-vision-001$',
      rates: [{ perMillion: [0.125, 0.375, 0.125, 0.125] }],
    },
    {
      id: 'gemini-1.5-flash',
      pattern: 'gemini-1\\.5-flash',
      rates: [
        { perMillion: [0.075, 0.3, 0.01875, 0.075] },
        { overTokens: 128000, perMillion: [0.15, 0.6, 0.0375, 0.15] },
      ],
    },
    {
      id: 'gemini-1.5-pro',
      pattern: 'gemini-1\\.5-pro',
      rates: [{ perMillion: [1.25, 5, 1.25, 1.25] }, { overTokens: 128000, perMillion: [2.5, 10, 2.5, 2.5] }],
    },
    {
      id: 'gemini-2.0-flash',
      pattern:
        'gemini-2\\.0-flash$|gemini-2\\.0-flash-0|gemini-2\\.0-flash-exp|gemini-2\\.0-flash-thinking|gemini-2\\.0-flash-latest',
      rates: [{ perMillion: [0.1, 0.4, 0.025, 0.1] }],
    },
    {
      id: 'gemini-2.0-flash-lite',
      pattern: 'gemini-2\\.0-flash-lite',
      rates: [{ perMillion: [0.075, 0.3, 0.075, 0.075] }],
    },
    {
      id: 'gemini-2.5-flash',
      pattern: '^gemini-2\\.5-flash$|^gemini-2\\.5-flash-latest$|^gemini-2\\.5-flash-preview-09-2025$',
      rates: [{ perMillion: [0.3, 2.5, 0.03, 0.3] }],
    },
    {
      id: 'gemini-2.5-flash-lite',
      pattern:
        '^gemini-2\\.5-flash-lite$|^(?=.*(?:^gemini-2\\.5-flash-lite-preview))(?=.*(?:^(?!.*-[tT][tT][sS](?:$|-))))',
      rates: [{ perMillion: [0.1, 0.4, 0.01, 0.1] }],
    },
    {
      id: 'gemini-2.5-flash-preview',
      pattern:
        'gemini-2\\.5-flash-preview-05-20|gemini-2\\.5-flash-preview-04-17|^gemini-2\\.5-flash-preview-05-20:thinking$|^gemini-2\\.5-flash-preview$|^gemini-2\\.5-flash-preview:thinking$',
      rates: [{ perMillion: [0.15, 0.6, 0.15, 0.15] }],
    },
    {
      id: 'gemini-2.5-pro',
      pattern: '^(?=.*(?:^gemini-2\\.5-pro))(?=.*(?:^(?!.*-[tT][tT][sS](?:$|-))))',
      rates: [{ perMillion: [1.25, 10, 0.125, 1.25] }, { overTokens: 200000, perMillion: [2.5, 15, 0.25, 2.5] }],
    },
    {
      id: 'gemini-3-flash-preview',
      pattern: '^gemini-3-flash-preview$|^gemini-3-flash-preview-',
      rates: [{ perMillion: [0.5, 3, 0.05, 0.5] }, { from: '2026-01-05', perMillion: [0.5, 3, 0.05, 0.5] }],
    },
    {
      id: 'gemini-3-pro-preview',
      pattern: '^gemini-3-pro-preview|^gemini-3-pro-text-preview$',
      rates: [
        { perMillion: [2, 12, 0.2, 2] },
        { overTokens: 200000, perMillion: [4, 18, 0.4, 4] },
        { from: '2026-01-05', perMillion: [2, 12, 0.2, 2] },
        { from: '2026-01-05', overTokens: 200000, perMillion: [4, 18, 0.4, 4] },
      ],
    },
    {
      id: 'gemini-3.1-flash-lite',
      pattern: '^gemini-3\\.1-flash-lite$|^gemini-3\\.1-flash-lite-preview',
      rates: [{ perMillion: [0.25, 1.5, 0.025, 0.25] }],
    },
    {
      id: 'gemini-3.1-pro-preview',
      pattern: '^gemini-3\\.1-pro-preview|^gemini-pro-latest$',
      rates: [{ perMillion: [2, 12, 0.2, 2] }, { overTokens: 200000, perMillion: [4, 18, 0.4, 4] }],
    },
    {
      id: 'gemini-3.5-flash',
      pattern: '^gemini-3\\.5-flash$|^gemini-3\\.5-flash-preview|^gemini-3\\.5-flash-\\d',
      rates: [{ perMillion: [1.5, 9, 0.15, 1.5] }],
    },
    {
      id: 'gemini-3.5-flash-lite',
      pattern: '^gemini-3\\.5-flash-lite|^gemini-flash-lite-latest$',
      rates: [{ perMillion: [0.3, 2.5, 0.03, 0.3] }],
    },
    {
      id: 'gemini-3.6-flash',
      pattern: '^gemini-3\\.6-flash',
      rates: [{ perMillion: [0.75, 3.75, 0.075, 0.75] }, { from: '2027-01-01', perMillion: [1.5, 7.5, 0.15, 1.5] }],
    },
    {
      id: 'gemini-3.7-flash',
      pattern: '^gemini-3\\.7-flash',
      rates: [{ perMillion: [0.75, 3.75, 0.075, 0.75] }, { from: '2027-01-01', perMillion: [1.5, 7.5, 0.15, 1.5] }],
    },
    {
      id: 'gemini-3.8-flash',
      pattern: '^gemini-3\\.8-flash|^gemini-flash-latest$',
      rates: [{ perMillion: [0.75, 3.75, 0.075, 0.75] }, { from: '2027-01-01', perMillion: [1.5, 7.5, 0.15, 1.5] }],
    },
    {
      id: 'gemini-4-argon',
      pattern: '^gemini-4-argon$|^gemini-4-argon-preview|^gemini-4-argon-\\d',
      rates: [{ perMillion: [2, 10, 0.1, 2] }, { from: '2026-12-01', perMillion: [4, 20, 0.2, 4] }],
    },
    {
      id: 'gemini-flash-1.5',
      pattern: '^gemini-flash-1\\.5$',
      rates: [
        { perMillion: [0.075, 0.3, 0.01875, 0.075] },
        { overTokens: 128000, perMillion: [0.15, 0.6, 0.0375, 0.15] },
      ],
    },
    {
      id: 'gemini-flash-1.5-8b',
      pattern: '^gemini-flash-1\\.5-8b$',
      rates: [
        { perMillion: [0.0375, 0.15, 0.01, 0.0375] },
        { overTokens: 128000, perMillion: [0.075, 0.3, 0.02, 0.075] },
      ],
    },
    {
      id: 'gemini-omni-flash-preview',
      pattern: '^gemini-omni-flash-preview',
      rates: [{ perMillion: [1.5, 9, 1.5, 1.5] }],
    },
    {
      id: 'gemini-pro',
      pattern: '^gemini-pro$|^gemini-1\\.0-pro$',
      rates: [{ perMillion: [0.125, 0.375, 0.125, 0.125] }],
    },
    {
      id: 'gemini-pro-1.5',
      pattern: '^gemini-pro-1\\.5$',
      rates: [{ perMillion: [1.25, 5, 0.3125, 1.25] }, { overTokens: 128000, perMillion: [2.5, 10, 0.625, 2.5] }],
    },
  ],
};
