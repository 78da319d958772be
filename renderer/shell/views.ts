import BookUser from '@lucide/svelte/icons/book-user';
import Bot from '@lucide/svelte/icons/bot';
import Brain from '@lucide/svelte/icons/brain';
import Cable from '@lucide/svelte/icons/cable';
import ChartColumn from '@lucide/svelte/icons/chart-column';
import Flag from '@lucide/svelte/icons/flag';
import HistoryIcon from '@lucide/svelte/icons/history';
import House from '@lucide/svelte/icons/house';
import Inbox from '@lucide/svelte/icons/inbox';
import MapIcon from '@lucide/svelte/icons/map';
import MessagesSquare from '@lucide/svelte/icons/messages-square';
import Settings from '@lucide/svelte/icons/settings';
import Sprout from '@lucide/svelte/icons/sprout';
import Waypoints from '@lucide/svelte/icons/waypoints';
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
import SessionsView from '../views/sessions/SessionsView.svelte';
import SettingsView from '../views/settings/SettingsView.svelte';
import SymbolView from '../views/symbol/SymbolView.svelte';
import TeamView from '../views/team/TeamView.svelte';
import ValueView from '../views/value/ValueView.svelte';

/** After what needs a decision: what agents do and did, what they are told, and the code. */
export const GROUPS = ['Agents', 'Memory', 'Code'] as const;

export interface View {
  /** Its part of the address. */
  id: string;
  title: string;
  icon: Icon;
  component: Component;
  /** Where the sidebar lists it. */
  group: 'top' | (typeof GROUPS)[number] | 'bottom';
  /** The letter that goes to it, after G. */
  key?: string;
}

/** An entry here gives a view its route, its place in the sidebar and its command in the palette. */
export const VIEWS: readonly View[] = [
  { id: 'home', title: 'Home', icon: House, component: HomeView, group: 'top', key: 'h' },
  { id: 'inbox', title: 'Inbox', icon: Inbox, component: InboxView, group: 'top', key: 'i' },
  {
    id: 'sessions',
    title: 'Sessions',
    icon: MessagesSquare,
    component: SessionsView,
    group: 'Agents',
    key: 'n',
  },
  { id: 'fleet', title: 'Fleet', icon: Bot, component: FleetView, group: 'Agents', key: 'f' },
  {
    id: 'replay',
    title: 'Replay',
    icon: HistoryIcon,
    component: ReplayView,
    group: 'Agents',
    key: 'r',
  },
  {
    id: 'value',
    title: 'Value',
    icon: ChartColumn,
    component: ValueView,
    group: 'Agents',
    key: 'v',
  },
  { id: 'brain', title: 'Brain', icon: Brain, component: BrainView, group: 'Memory', key: 'b' },
  { id: 'team', title: 'Team', icon: BookUser, component: TeamView, group: 'Memory', key: 't' },
  {
    id: 'lessons',
    title: 'Lessons',
    icon: Sprout,
    component: LessonsView,
    group: 'Memory',
    key: 'l',
  },
  { id: 'map', title: 'Map', icon: MapIcon, component: MapView, group: 'Code', key: 'm' },
  {
    id: 'symbol',
    title: 'Symbol',
    icon: Waypoints,
    component: SymbolView,
    group: 'Code',
    key: 's',
  },
  {
    id: 'services',
    title: 'Services',
    icon: Cable,
    component: ServicesView,
    group: 'Code',
    key: 'e',
  },
  { id: 'start', title: 'Get started', icon: Flag, component: FirstRunView, group: 'bottom' },
  {
    id: 'settings',
    title: 'Settings',
    icon: Settings,
    component: SettingsView,
    group: 'bottom',
    key: ',',
  },
];
