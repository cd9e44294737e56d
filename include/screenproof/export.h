// Marks what the shared library publishes. Everything else is hidden.

#ifndef SCREENPROOF_EXPORT_H_
#define SCREENPROOF_EXPORT_H_

#define SCREENPROOF_API __attribute__((visibility("default")))

#endif  // SCREENPROOF_EXPORT_H_
