#pragma once

#include <QString>

namespace pal {

/// How a server is to get JSON out of its model.
struct ReplyShape {
    QString schema;        ///< As JSON. Empty for any object.
    QString function;      ///< The model must call it, and the call's arguments become the reply.
    bool isStrict = false; ///< The server's schema mode: it lets the model write only what fits.
};

} // namespace pal
