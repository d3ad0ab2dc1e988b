FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# Installing runs the root's prepare script, which bundles the command and the page.
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
ENV NODE_ENV=production BATON_HOME=/data
WORKDIR /app
COPY --from=build /source/package.json ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/apps/baton/dist dist
RUN mkdir /data && chown node:node /data
USER node
VOLUME /data
EXPOSE 2024
HEALTHCHECK --interval=10s --start-period=20s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:2024/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/baton.js"]
CMD ["serve", "--host", "0.0.0.0"]
