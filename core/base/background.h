#pragma once

#include <QCoroFuture>
#include <QCoroTask>
#include <QPromise>
#include <QThreadPool>

#include <memory>

namespace pal {

/// Does `work` on a pool's thread, and resumes the awaiting coroutine on its own.
template <typename Work, typename Value = std::invoke_result_t<Work>>
QCoro::Task<Value> inBackground(Work work, QThreadPool* pool = QThreadPool::globalInstance()) {
    const auto promise = std::make_shared<QPromise<Value>>();
    const QFuture<Value> future = promise->future();
    promise->start();
    pool->start([promise, work = std::move(work)] {
        promise->addResult(work());
        promise->finish();
    });
    co_return co_await future;
}

} // namespace pal
