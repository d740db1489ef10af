#include "core/html/page.h"

#include <QUrl>

#include <algorithm>
#include <cmark.h>
#include <cstdlib>
#include <memory>
#include <vector>

namespace pal {
namespace {

std::vector<cmark_node*> nodesOf(cmark_node* document) {
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document), cmark_iter_free);
    std::vector<cmark_node*> nodes;
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
        if (event == CMARK_EVENT_ENTER) {
            nodes.push_back(cmark_iter_get_node(walk.get()));
        }
    }
    return nodes;
}

void replaceByChildren(cmark_node* node) {
    while (cmark_node* child = cmark_node_first_child(node)) {
        if (cmark_node_insert_before(node, child) == 0) {
            break;
        }
    }
    cmark_node_free(node);
}

void replaceByLiteral(cmark_node* node, cmark_node_type type) {
    cmark_node* literal = cmark_node_new(type);
    cmark_node_set_literal(literal, cmark_node_get_literal(node));
    cmark_node_replace(node, literal);
    cmark_node_free(node);
}

void tame(cmark_node* node) {
    constexpr int pageHeadings = 2;
    constexpr int lastHeading = 6;
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_HTML_INLINE:
        return replaceByLiteral(node, CMARK_NODE_TEXT);
    case CMARK_NODE_HTML_BLOCK:
        return replaceByLiteral(node, CMARK_NODE_CODE_BLOCK);
    case CMARK_NODE_IMAGE:
        return replaceByChildren(node);
    case CMARK_NODE_LINK:
        if (const QString scheme = QUrl(cmark_node_get_url(node)).scheme(); scheme != "https" && scheme != "http") {
            replaceByChildren(node);
        }
        return;
    case CMARK_NODE_HEADING:
        cmark_node_set_heading_level(node, std::min(cmark_node_get_heading_level(node) + pageHeadings, lastHeading));
        return;
    default:
        return;
    }
}

} // namespace

void Page::addMarkdown(const QString& text) {
    const QByteArray source = legalInMarkup(text).toUtf8();
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
        cmark_parse_document(source.constData(), static_cast<std::size_t>(source.size()), CMARK_OPT_DEFAULT),
        cmark_node_free);
    // Children first, so that none is freed before its turn.
    const std::vector<cmark_node*> nodes = nodesOf(document.get());
    std::for_each(nodes.rbegin(), nodes.rend(), tame);
    const std::unique_ptr<char, decltype(&std::free)> html(cmark_render_html(document.get(), CMARK_OPT_SAFE),
                                                           std::free);
    *this << html.get();
}

} // namespace pal
