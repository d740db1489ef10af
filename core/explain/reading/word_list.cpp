#include "core/explain/reading/word_list.h"

namespace pal::explain {

bool WordList::spells(std::string_view word) const {
    for (std::size_t at = 0; (at = m_words.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || m_words[at - 1] == ' ') && (end == m_words.size() || m_words[end] == ' ')) {
            return true;
        }
    }
    return false;
}

} // namespace pal::explain
