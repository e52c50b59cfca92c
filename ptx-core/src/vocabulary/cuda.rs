//! Releases of CUDA, the PTX that each reads, and the GPUs that each has dropped.

use std::fmt;
use std::str::FromStr;

use super::target::{Architecture, Version};
use crate::base::diagnostic::Code;
use crate::base::error::PtxParseError;

/// A release of the CUDA toolkit or driver, such as `12.4`.
///
/// It parses from the number of a release (`12.4`, `12.4.1`) or of a driver (`550`, `550.54.15`).
///
/// ```
/// use ptx_core::vocabulary::{CudaVersion, Version};
///
/// let cuda: CudaVersion = "550.54.15".parse()?;
/// assert_eq!((cuda.major, cuda.minor), (12, 4));
/// assert_eq!(cuda.ptx_version(), Some(Version::new(8, 4)));
/// assert_eq!(CudaVersion::first_for(Version::new(8, 7)), Some(CudaVersion::new(12, 8)));
/// # Ok::<(), ptx_core::PtxParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CudaVersion {
    /// The number before the dot.
    pub major: u32,
    /// The number after the dot.
    pub minor: u32,
    /// A driver runs old GPUs for longer than the toolkit of its release compiles for them.
    is_driver: bool,
}

/// A release of CUDA, the newest PTX that it reads, and its first driver if that is known.
struct Release {
    cuda: CudaVersion,
    ptx: Version,
    driver: Option<u32>,
}

const fn release(cuda: [u32; 2], ptx: [u32; 2], driver: Option<u32>) -> Release {
    Release { cuda: CudaVersion::new(cuda[0], cuda[1]), ptx: Version::new(ptx[0], ptx[1]), driver }
}

const RELEASES: &[Release] = &[
    release([1, 0], [1, 0], None),
    release([1, 1], [1, 1], None),
    release([2, 0], [1, 2], None),
    release([2, 1], [1, 3], None),
    release([2, 2], [1, 4], None),
    release([2, 3], [1, 5], Some(190)),
    release([3, 0], [2, 0], Some(195)),
    release([3, 1], [2, 1], Some(256)),
    release([3, 2], [2, 2], Some(260)),
    release([4, 0], [2, 3], Some(270)),
    release([4, 1], [3, 0], Some(285)),
    release([4, 2], [3, 0], Some(295)),
    release([5, 0], [3, 1], Some(302)),
    release([5, 5], [3, 2], Some(319)),
    release([6, 0], [4, 0], Some(331)),
    release([6, 5], [4, 1], Some(340)),
    release([7, 0], [4, 2], Some(346)),
    release([7, 5], [4, 3], Some(352)),
    release([8, 0], [5, 0], Some(361)),
    release([9, 0], [6, 0], Some(384)),
    release([9, 1], [6, 1], Some(387)),
    release([9, 2], [6, 2], Some(396)),
    release([10, 0], [6, 3], Some(400)),
    release([10, 1], [6, 4], Some(418)),
    release([10, 2], [6, 5], Some(440)),
    release([11, 0], [7, 0], Some(445)),
    release([11, 1], [7, 1], Some(455)),
    release([11, 2], [7, 2], Some(460)),
    release([11, 3], [7, 3], Some(465)),
    release([11, 4], [7, 4], Some(470)),
    release([11, 5], [7, 5], Some(495)),
    release([11, 6], [7, 6], Some(510)),
    release([11, 7], [7, 7], Some(515)),
    release([11, 8], [7, 8], Some(520)),
    release([12, 0], [8, 0], Some(525)),
    release([12, 1], [8, 1], Some(530)),
    release([12, 2], [8, 2], Some(535)),
    release([12, 3], [8, 3], Some(545)),
    release([12, 4], [8, 4], Some(550)),
    release([12, 5], [8, 5], Some(555)),
    release([12, 6], [8, 5], Some(560)),
    release([12, 7], [8, 6], Some(565)),
    release([12, 8], [8, 7], Some(570)),
    release([12, 9], [8, 8], Some(575)),
    release([13, 0], [9, 0], Some(580)),
    release([13, 1], [9, 1], Some(590)),
    release([13, 2], [9, 2], Some(595)),
    release([13, 3], [9, 3], Some(610)),
    release([13, 4], [9, 4], Some(615)),
    release([13, 5], [9, 5], None),
];

/// Numbers from here on are those of drivers, not of releases.
const FIRST_DRIVER: u32 = 190;
/// The first number after the last series of drivers that `RELEASES` has.
const FIRST_UNKNOWN_DRIVER: u32 = 620;

/// For each `sm_` number, the first toolkit and the first driver that dropped all GPUs below it.
const DROPPED: [(u32, CudaVersion, CudaVersion); 5] = [
    (20, CudaVersion::new(7, 0), CudaVersion::new(7, 0)),
    (30, CudaVersion::new(9, 0), CudaVersion::new(9, 2)),
    (35, CudaVersion::new(11, 0), CudaVersion::new(11, 5)),
    (50, CudaVersion::new(12, 0), CudaVersion::new(11, 5)),
    (75, CudaVersion::new(13, 0), CudaVersion::new(13, 1)),
];

impl CudaVersion {
    /// The release `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor, is_driver: false }
    }

    /// Returns the newest PTX that this release reads, unless the release is newer than this library.
    pub fn ptx_version(self) -> Option<Version> {
        let latest = RELEASES.iter().rfind(|release| release.cuda <= self)?;
        (self <= RELEASES.last()?.cuda).then_some(latest.ptx)
    }

    /// Returns the release that dropped `gpu`, if that is this one or an earlier one.
    pub fn dropped(self, gpu: Architecture) -> Option<Self> {
        let &(_, toolkit, driver) = DROPPED.iter().find(|(end, ..)| gpu.number < *end)?;
        Some(if self.is_driver { driver } else { toolkit }).filter(|end| self >= *end)
    }

    /// Returns the name that this release has for `gpu`, which is `sm_101` for `sm_110` before CUDA 13.
    pub fn name_of(self, gpu: Architecture) -> Architecture {
        match gpu.renamed() {
            gpu if gpu.number == 110 && self.major < 13 => Architecture::new(101, gpu.kind),
            gpu => gpu,
        }
    }

    /// Returns the driver of this release.
    pub const fn as_driver(self) -> Self {
        Self { is_driver: true, ..self }
    }

    fn of_driver(series: u32, update: u32) -> Option<Self> {
        let is_reached = |release: &&Release| release.driver.is_some_and(|first| first <= series);
        let release = match (series, update) {
            // Only Jetson has this series, and there it spans two releases.
            (540, 4..) => Self::new(12, 6),
            // Such a driver reads all the PTX that is known here, as a newer release does.
            (FIRST_UNKNOWN_DRIVER.., _) => {
                RELEASES.last().map(|it| Self::new(it.cuda.major, it.cuda.minor + 1))?
            }
            _ => RELEASES.iter().rfind(is_reached)?.cuda,
        };
        Some(release.as_driver())
    }

    /// Returns the first release of CUDA that reads `version`, unless it is newer than this library.
    pub fn first_for(version: Version) -> Option<Self> {
        RELEASES.iter().find(|release| release.ptx >= version).map(|release| release.cuda)
    }
}

impl FromStr for CudaVersion {
    type Err = PtxParseError;

    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        let numbers: Result<Vec<u32>, _> = text.split('.').map(str::parse).collect();
        let version = match numbers.as_deref() {
            Ok(&[series @ FIRST_DRIVER..1000, ref rest @ ..]) => {
                Self::of_driver(series, rest.first().copied().unwrap_or(0))
            }
            Ok(&[major @ 1..100, minor] | &[major @ 1..100, minor, _]) => {
                Some(Self::new(major, minor))
            }
            _ => None,
        };
        let expected = "a CUDA version such as `12.4`, or a driver such as `550.54`";
        version.ok_or_else(|| PtxParseError::invalid_text(Code::UnknownVersion, text, expected))
    }
}

impl fmt::Display for CudaVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}
