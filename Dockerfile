# The gateway as an image. Untested: it has not been built or run.
FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-slim
WORKDIR /app
COPY --from=build /source/package.json /source/LICENSE /source/NOTICE ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
USER node
ENV OAP_WIDGETS_HOST=0.0.0.0
EXPOSE 8128
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8128/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/node/gateway.js"]
CMD ["serve"]
