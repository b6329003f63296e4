# Enables the app, which imports its three dashboards.
apiVersion: 1
apps:
  - type: oapagent-widgets-app
    org_id: 1
