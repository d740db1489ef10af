#include "core/sandbox/notebook.h"

#include "core/sandbox/pooled_worker.h"

#include <semaphore>

namespace pal {
namespace {

std::counting_semaphore<Notebook::maxKept> places(Notebook::maxKept);

} // namespace

Notebook::Notebook() = default;

Notebook::~Notebook() {
    take();
}

std::unique_ptr<Sandbox::Worker> Notebook::take() {
    if (m_worker) {
        places.release();
    }
    auto worker = std::move(m_worker);
    return worker && worker->process.isUsable() ? std::move(worker) : nullptr;
}

void Notebook::offer(std::unique_ptr<Sandbox::Worker>& worker) {
    if (worker->process.holdsTurns() && places.try_acquire()) {
        m_worker = std::move(worker);
    }
}

} // namespace pal
