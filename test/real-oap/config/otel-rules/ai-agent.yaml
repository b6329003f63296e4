# Our own rules, which yield the metrics of OAP 11.1's AI_AGENT layer. 10.1.0 lacks that layer, so they go to GENERAL.
metricPrefix: meter_ai_agent
metricsRules:
  - name: tokens
    exp: tokens.sum(['agent']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: tokens_by_type
    exp: tokens.sum(['agent', 'type']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: tokens_by_model
    exp: tokens.sum(['agent', 'model', 'type']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: tokens_by_source
    exp: tokens.sum(['agent', 'query_source', 'type']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: cache_read_share
    exp: (tokens.tagEqual('type', 'cacheRead').sum(['agent']) * 100 / tokens.tagNotEqual('type', 'output').sum(['agent'])).service(['agent'], Layer.GENERAL)
  - name: cost_by_model
    exp: cost_by_model.sum(['agent', 'model']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: active_time
    exp: active_time.sum(['agent', 'type']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: commits
    exp: commits.sum(['agent']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: sessions
    exp: sessions.sum(['agent']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: lines_of_code
    exp: lines_of_code.sum(['agent', 'type']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: pull_requests
    exp: pull_requests.sum(['agent']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: edit_decisions
    exp: edit_decisions.sum(['agent', 'decision']).downsampling(SUM).service(['agent'], Layer.GENERAL)
  - name: instance_tokens
    exp: tokens.sum(['agent', 'runtime']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_tokens_by_type
    exp: tokens.sum(['agent', 'runtime', 'type']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_tokens_by_model
    exp: tokens.sum(['agent', 'runtime', 'model', 'type']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_tokens_by_source
    exp: tokens.sum(['agent', 'runtime', 'query_source', 'type']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_cache_read_share
    exp: (tokens.tagEqual('type', 'cacheRead').sum(['agent', 'runtime']) * 100 / tokens.tagNotEqual('type', 'output').sum(['agent', 'runtime'])).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_cost_by_model
    exp: cost_by_model.sum(['agent', 'runtime', 'model']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_active_time
    exp: active_time.sum(['agent', 'runtime', 'type']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_commits
    exp: commits.sum(['agent', 'runtime']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_sessions
    exp: sessions.sum(['agent', 'runtime']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_lines_of_code
    exp: lines_of_code.sum(['agent', 'runtime', 'type']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_pull_requests
    exp: pull_requests.sum(['agent', 'runtime']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: instance_edit_decisions
    exp: edit_decisions.sum(['agent', 'runtime', 'decision']).downsampling(SUM).instance(['agent'], ['runtime'], Layer.GENERAL)
  - name: mcp_calls
    exp: mcp_calls.sum(['agent', 'tool']).downsampling(SUM).endpoint(['agent'], ['tool'], Layer.GENERAL)
  - name: mcp_calls_by_outcome
    exp: mcp_calls.sum(['agent', 'tool', 'outcome']).downsampling(SUM).endpoint(['agent'], ['tool'], Layer.GENERAL)
  - name: mcp_duration
    exp: mcp_duration.sum(['agent', 'tool']).downsampling(SUM).endpoint(['agent'], ['tool'], Layer.GENERAL)
