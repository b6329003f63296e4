# The least that takes metrics over OTLP and answers GraphQL. Modules that are not listed stay off.
cluster:
  standalone:
core:
  default:
    restHost: 127.0.0.1
    restPort: ${OAP_HTTP_PORT}
    restContextPath: /
    gRPCHost: 127.0.0.1
    gRPCPort: ${OAP_GRPC_PORT}
    downsampling: [Hour, Day]
    persistentPeriod: 1
    serviceCacheRefreshInterval: 1
    enableEndpointNameGroupingByOpenapi: false
    enableHierarchy: false
storage:
  h2:
    properties:
      jdbcUrl: jdbc:h2:mem:oap;DB_CLOSE_DELAY=-1;DATABASE_TO_UPPER=FALSE
      dataSource.user: sa
receiver-sharing-server:
  default:
receiver-otel:
  default:
    enabledHandlers: otlp-metrics
    enabledOtelMetricsRules: ai-agent
query:
  graphql:
    # As in a stock server's configuration.
    maxQueryComplexity: 3000
telemetry:
  none:
configuration:
  none:
ai-pipeline:
  default:
