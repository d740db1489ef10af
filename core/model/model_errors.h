#pragma once

#include "core/model/model.h"

#include <QObject>

namespace pal {

inline ModelResult modelFailure(QString message, ModelError::Kind kind = ModelError::Kind::Failed) {
    return tl::unexpected(ModelError{kind, std::move(message)});
}

inline ModelResult modelCancelled() {
    return modelFailure(QObject::tr("Stopped."), ModelError::Kind::Cancelled);
}

} // namespace pal
