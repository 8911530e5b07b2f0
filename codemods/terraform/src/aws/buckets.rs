//! Which bucket an S3 sub-resource configures.

use crate::model::{Block, Expr, Key, Sameness};

const BUCKET: &str = "aws_s3_bucket";

/// The buckets in sight that a resource configures: those that it refers to, or else one whose name it repeats.
pub fn declared_buckets(resource: Block) -> Vec<Block> {
    let Some(given) = resource.value("bucket") else { return Vec::new() };
    let mut buckets = given.resources(&[BUCKET]);
    if buckets.is_empty() {
        let has_name = |bucket: &Block| {
            bucket.value("bucket").is_some_and(|name| name.equals(given)) && !bucket.excludes(resource)
        };
        buckets.extend(resource.module().resources(&[BUCKET]).into_iter().find(has_name));
    }
    buckets
}

/// Whether two resources configure the same bucket, be it named by reference or by its name.
pub fn same_bucket<'p>(a: Block<'p>, b: Block<'p>) -> Sameness {
    let Some((first, second)) = a.value("bucket").zip(b.value("bucket")) else { return Sameness::Different };
    let repeated_alike =
        a.module() == b.module() && a.repetition().map(Expr::spelling) == b.repetition().map(Expr::spelling);
    if repeated_alike && first.spelling() == second.spelling() || name_of(first).equals(name_of(second)) {
        return Sameness::Same;
    }
    let (firsts, seconds) = (first.references(), second.references());
    let pairs = firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))).filter(|(a, _)| a.kind == BUCKET);
    let compared = pairs.map(|(a, b)| match a.sameness(*b) {
        Sameness::Maybe if a.module == b.module && [a.key, b.key].contains(&Key::Any) => Sameness::Same,
        sameness => sameness,
    });
    // Among alternatives, which one holds can't be told.
    let is_choice = |block: Block, count: usize| count > 1 && block.has_one_instance_at_most();
    match compared.min().unwrap_or(Sameness::Different) {
        Sameness::Same if is_choice(a, firsts.len()) || is_choice(b, seconds.len()) => Sameness::Maybe,
        closest => closest,
    }
}

/// The `bucket` argument of the one bucket that this refers to, or else the expression itself.
fn name_of(bucket: Expr) -> Expr {
    let declared =
        bucket.only_reference().filter(|reference| reference.kind == BUCKET).and_then(|reference| reference.block());
    declared.and_then(|declared| declared.value("bucket")).filter(|name| !name.varies_by_instance()).unwrap_or(bucket)
}
