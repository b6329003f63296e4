<script setup lang="ts">
import 'oap-agent-widgets';
import 'oap-agent-widgets/vue';
import type { SelectDetail } from 'oap-agent-widgets';
import { ref } from 'vue';

const service = ref('Claude Code');
const status = ref('');
const isByModel = ref(true);

const withToken = (url: string, init?: RequestInit) => fetch(`${url}${url.includes('?') ? '&' : '?'}token=1`, init);

function select(event: CustomEvent<SelectDetail>) {
  event.preventDefault();
  service.value = event.detail.service!;
}
</script>

<template>
  <oap-scope endpoint="/oap" :service="service" from="now-7d" time-zone="utc" :fetch="withToken" @oap-select="select">
    <h1>{{ service }}</h1>
    <output>{{ status }}</output>
    <button @click="isByModel = false">By type</button>
    <agent-list />
    <agent-tokens-chart :by="isByModel ? 'model' : undefined" :compare="isByModel" :hide-empty="isByModel" />
    <cache-share-gauge v-if="!isByModel" :service="undefined" @oap-status="status = $event.detail.status" />
  </oap-scope>
</template>
