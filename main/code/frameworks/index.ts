import { addresses } from './addresses';
import { android } from './android';
import { angular } from './angular';
import { aspNet } from './aspnet';
import { axum } from './axum';
import { celery } from './celery';
import { clients } from './clients';
import { django } from './django';
import { djangoModels, modelSignals, signals } from './django-models';
import { entityFramework, mediatr } from './dotnet';
import { electron } from './electron';
import { eloquent } from './eloquent';
import { emitters } from './emitters';
import { fileRoutedFrameworks } from './file-routed';
import { flutter } from './flutter';
import { goFrameworks } from './go';
import { markedHandlers } from './handlers';
import { jaxrs } from './jaxrs';
import { ktor } from './ktor';
import { laravel } from './laravel';
import { libraries } from './libraries';
import { lombok } from './lombok';
import { nestjs } from './nestjs';
import { nodeFrameworks } from './node';
import { nuxt } from './nuxt';
import { pytest } from './pytest';
import { pythonFrameworks } from './python';
import { qt } from './qt';
import { rails } from './rails';
import { railsFolders, railsJobs, railsModels } from './rails-models';
import { react } from './react';
import type { Framework } from './reading/framework';
import { runtimes } from './runtimes';
import { serde } from './serde';
import { spring } from './spring';
import { pinia, redux, vuex, zustand } from './stores';
import { symfony } from './symfony';
import { tauri } from './tauri';
import { torch } from './torch';
import { vue, vueTemplates } from './vue';

/**
 * The first to claim a call has it. So servers come before clients, whose `get` looks alike, and
 * IPC before other emitters.
 */
export const frameworks: readonly Framework[] = [
  ...nodeFrameworks,
  ...fileRoutedFrameworks,
  ...pythonFrameworks,
  ...goFrameworks,
  ...[nestjs, spring, jaxrs, ktor, aspNet, django, axum, rails, laravel, symfony],
  ...clients,
  ...[electron, tauri, emitters, signals, modelSignals, celery, railsJobs, mediatr, qt],
  ...[react, angular, vue, vueTemplates, nuxt, zustand, pinia, redux, vuex],
  ...[djangoModels, railsModels, railsFolders, eloquent, entityFramework],
  ...[pytest, torch, lombok, android, flutter, serde],
  ...libraries,
  ...runtimes,
  markedHandlers,
  addresses,
];
