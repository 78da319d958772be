import Bot from '@lucide/svelte/icons/bot';
import BookUser from '@lucide/svelte/icons/book-user';
import Brain from '@lucide/svelte/icons/brain';
import Cable from '@lucide/svelte/icons/cable';
import ChartColumn from '@lucide/svelte/icons/chart-column';
import Flag from '@lucide/svelte/icons/flag';
import HistoryIcon from '@lucide/svelte/icons/history';
import House from '@lucide/svelte/icons/house';
import Inbox from '@lucide/svelte/icons/inbox';
import MapIcon from '@lucide/svelte/icons/map';
import Settings from '@lucide/svelte/icons/settings';
import Waypoints from '@lucide/svelte/icons/waypoints';
import Sprout from '@lucide/svelte/icons/sprout';
import type { Component } from 'svelte';
import type { Icon } from '../components/appearance';
import BrainView from '../views/brain/BrainView.svelte';
import FirstRunView from '../views/first-run/FirstRunView.svelte';
import FleetView from '../views/fleet/FleetView.svelte';
import HomeView from '../views/home/HomeView.svelte';
import InboxView from '../views/inbox/InboxView.svelte';
import LessonsView from '../views/lessons/LessonsView.svelte';
import MapView from '../views/map/MapView.svelte';
import ReplayView from '../views/replay/ReplayView.svelte';
import ServicesView from '../views/services/ServicesView.svelte';
import SettingsView from '../views/settings/SettingsView.svelte';
import SymbolView from '../views/symbol/SymbolView.svelte';
import TeamView from '../views/team/TeamView.svelte';
import ValueView from '../views/value/ValueView.svelte';

export interface View {
  /** Its part of the address. */
  id: string;
  title: string;
  icon: Icon;
  component: Component;
  /** Which end of the sidebar lists it. */
  place: 'top' | 'bottom';
}

/** An entry here gives a view its route, its place in the sidebar and its command in the palette. */
export const VIEWS: readonly View[] = [
  { id: 'home', title: 'Home', icon: House, component: HomeView, place: 'top' },
  { id: 'inbox', title: 'Inbox', icon: Inbox, component: InboxView, place: 'top' },
  { id: 'map', title: 'Map', icon: MapIcon, component: MapView, place: 'top' },
  { id: 'symbol', title: 'Symbol', icon: Waypoints, component: SymbolView, place: 'top' },
  { id: 'replay', title: 'Replay', icon: HistoryIcon, component: ReplayView, place: 'top' },
  { id: 'fleet', title: 'Fleet', icon: Bot, component: FleetView, place: 'top' },
  { id: 'brain', title: 'Brain', icon: Brain, component: BrainView, place: 'top' },
  { id: 'team', title: 'Team', icon: BookUser, component: TeamView, place: 'top' },
  { id: 'lessons', title: 'Lessons', icon: Sprout, component: LessonsView, place: 'top' },
  { id: 'services', title: 'Services', icon: Cable, component: ServicesView, place: 'top' },
  { id: 'value', title: 'Value', icon: ChartColumn, component: ValueView, place: 'top' },
  { id: 'start', title: 'Get started', icon: Flag, component: FirstRunView, place: 'bottom' },
  { id: 'settings', title: 'Settings', icon: Settings, component: SettingsView, place: 'bottom' },
];
