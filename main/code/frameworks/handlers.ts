import { forNames, type AnnotationReader, type Framework } from './reading/framework';

/** Decorators and annotations that hand a function to a framework, by the end of their names. */
const MARKS = {
  command: ['command', 'Command', 'ShellMethod'],
  handler: [
    ...['task', 'shared_task', 'periodic_task', 'actor', 'receiver', 'on_event', 'listens_for'],
    ...['middleware', 'exception_handler', 'errorhandler', 'before_request', 'after_request'],
    ...['Cron', 'OnEvent', 'MessagePattern', 'EventPattern', 'SubscribeMessage', 'GrpcMethod'],
    ...['Scheduled', 'EventListener', 'KafkaListener', 'RabbitListener', 'JmsListener'],
    ...['ExceptionHandler', 'MessageMapping', 'FunctionName'],
  ],
};

const NAMES = Object.values(MARKS).flat().join('|');

/** The ways into a service other than its routes: commands, tasks, listeners and hooks. */
export const markedHandlers: Framework = {
  id: 'marked',
  families: ['python', 'javascript', 'jvm', 'dotnet'],
  mentions: new RegExp(`[@[](\\w+\\.)*(${NAMES})\\b`),
  annotations: {
    ...forNames<AnnotationReader>(MARKS.command, (reader, bearer) =>
      reader.mark(bearer, 'command'),
    ),
    ...forNames<AnnotationReader>(MARKS.handler, (reader, bearer) =>
      reader.mark(bearer, 'handler'),
    ),
  },
};
